package cli

import "testing"

func TestPageWrapsUnderItsLeadAndEscapesControls(t *testing.T) {
	p := page{columns: 18}
	p.line("Fix: ", "turn it by 90° and\x1b wait")
	p.table(" ", [][]string{{"a\tb", "1"}, {"c", "2", ""}})
	const want = "Fix: turn it by\n     90° and\\x1b\n     wait\n a\\tb   1\n c      2\n"
	if got := p.text.String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
