package save

import (
	"regexp"
	"strings"
	"unicode"
)

const maxLabelRunes = 200

// markup matches the game's rich-text tags. Like the game, it leaves other angle brackets alone.
var markup = regexp.MustCompile(`(?i)</?(#[0-9a-f]{3,8}|(a|align|allcaps|alpha|b|br|color|cspace|font|font-weight|` +
	`gradient|i|indent|line-height|line-indent|link|lowercase|margin|margin-left|margin-right|mark|material|mspace|nobr|` +
	`noparse|page|pos|quad|rotate|s|size|smallcaps|space|sprite|strikethrough|style|sub|sup|u|uppercase|voffset|width)` +
	`( *=[^<>]*| [a-z]+=[^<>]*)? */?)>`)

// PlainText returns a player's label on one line, without markup, control
// characters or invisible ones.
func PlainText(label string) string {
	label = strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || unicode.Is(unicode.Z, r):
			return ' '
		case r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Noncharacter_Code_Point):
			return -1
		}
		return r
	}, label)
	runes := []rune(strings.TrimSpace(markup.ReplaceAllString(label, "")))
	if len(runes) > maxLabelRunes {
		runes = append(runes[:maxLabelRunes-1], '…')
	}
	return string(runes)
}
