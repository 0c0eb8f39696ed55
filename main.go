// Beamscope shows Stationeers' microwave dishes and the beams that the mod
// PowerTransmitterPlus draws between them.
package main

import (
	"context"
	"os"

	"beamscope/internal/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
}
