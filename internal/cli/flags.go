package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// choiceFlag adds a flag that takes, and completes to, one of some names. The default is *value.
func choiceFlag(cmd *cobra.Command, value *string, name string, choices []string, usage string) {
	cmd.Flags().Var(choice{value, choices}, name, usage)
	completeFlag(cmd, name, choices...)
}

type choice struct {
	value   *string
	choices []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return "NAME" }

func (c choice) Set(text string) error {
	if !slices.Contains(c.choices, text) {
		return fmt.Errorf("choose %s", orList(c.choices))
	}
	*c.value = text
	return nil
}

// numberFlag adds a flag that takes a number from low to high. The default is *value.
func numberFlag(cmd *cobra.Command, value *float64, name string, low, high float64, usage string) {
	cmd.Flags().Var(number{value, low, high}, name, usage)
	completeFlag(cmd, name)
}

type number struct {
	value     *float64
	low, high float64
}

func (n number) String() string { return plainNumber(*n.value) }
func (n number) Type() string   { return "NUMBER" }

func (n number) Set(text string) error {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		return fmt.Errorf("give a number, with a point for decimals, from %s to %s", plainNumber(n.low), plainNumber(n.high))
	}
	if !(n.low <= value && value <= n.high) {
		return fmt.Errorf("the limits are %s and %s", plainNumber(n.low), plainNumber(n.high))
	}
	*n.value = value
	return nil
}

func plainNumber(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// completeFlag makes the shell offer the given words for a flag, and no file names.
func completeFlag(cmd *cobra.Command, name string, words ...string) {
	// Registering fails only for a flag that does not exist or already has its completion.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

func orList(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}
