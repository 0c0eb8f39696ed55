// Package cli is Beamscope's command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"beamscope/internal/version"

	"github.com/spf13/cobra"
)

// The exit statuses.
const (
	statusOK       = 0
	statusFindings = 1
	statusUnusable = 2
)

// errFindings ends a command that has already reported what it found wrong.
var errFindings = errors.New("the check found something")

func init() {
	// Cobra would otherwise exit at once after a double click on Windows.
	cobra.MousetrapHelpText = ""
}

// Run carries out a command line, given without the program's name, and returns the exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := newRootCommand(stdout, stderr)
	root.SetArgs(neverNull(args)) // cobra takes nil to mean os.Args
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return statusOK
	case errors.Is(err, errFindings):
		return statusFindings
	default:
		fmt.Fprintln(stderr, oneLine(err.Error()))
		return statusUnusable
	}
}

func newRootCommand(stdout, stderr io.Writer) *cobra.Command {
	root := newWindowCommand()
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.Version = version.Number
	root.SetVersionTemplate("beamscope {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SuggestionsMinimumDistance = 2
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(
		newShotCommand(),
		newRecordCommand(),
		newCheckCommand(),
		newTraceCommand(),
		newAimCommand(),
		newConfigCommand(),
		newListCommand(),
	)
	refuseUnknownTopics(root)
	return root
}

// refuseUnknownTopics makes a mistake in cobra's own two commands an error, and not a page of help.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, args []string) error {
				if _, rest, _ := root.Find(args); len(rest) > 0 {
					return usageError(root, fmt.Errorf("%s: no such command", rest[0]))
				}
				return nil
			}
		case "completion":
			cmd.Args = cobra.ArbitraryArgs
			cmd.RunE = func(*cobra.Command, []string) error {
				return usageError(cmd, errors.New("name a shell: bash, fish, powershell or zsh"))
			}
		}
	}
}

// usageError adds where to read about the right call.
func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return usageError(cmd, fmt.Errorf("%s: %s takes no files or other arguments", args[0], cmd.Name()))
	}
	return nil
}

// oneLine escapes what would break a line or steer a terminal, so that text
// from a user's file stays text.
func oneLine(text string) string {
	var line strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			line.WriteRune(r)
		}
	}
	return line.String()
}
