//go:build !windows && !(darwin && cgo) && !(linux && gtk)

package picker

const hasNative = false

func askSystem(Request) answer { return answer{} }

// Alert does nothing in a build with no system dialogs.
func Alert(_, _ string) {}
