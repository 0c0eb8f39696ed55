package scene

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// maxTableKeys is more than any table of a scene has. Keys past it need not be
// kept, since one of those before them is unknown and will be reported.
const maxTableKeys = 64

// node is a TOML value that knows its line, so that every complaint can name one.
type node struct {
	key      string
	text     string  // a scalar, as the parser hands it over
	children []*node // an array's elements or a table's entries
	kind     unstable.Kind
	line     int
}

func (n *node) child(key string) *node {
	for _, c := range n.children {
		if c.key == key {
			return c
		}
	}
	return nil
}

func (n *node) add(key string, kind unstable.Kind, line int) *node {
	c := &node{key: key, kind: kind, line: line}
	if len(n.children) < maxTableKeys {
		n.children = append(n.children, c)
	}
	return c
}

// lineError is a mistake in a scene file.
type lineError struct {
	line    int
	message string
}

func (e *lineError) Error() string { return fmt.Sprintf("%d: %s", e.line, e.message) }

// treeBuilder turns the parser's expressions into nodes.
type treeBuilder struct {
	parser       unstable.Parser
	offset, line int
	hasComments  bool
}

// parseTree returns the root table, which after an error holds what came before it.
func parseTree(text []byte) (root *node, hasComments bool, err error) {
	b := treeBuilder{line: 1}
	b.parser.KeepComments = true
	b.parser.Reset(text)
	root = &node{kind: unstable.Table, line: 1}
	table := root
	for err == nil && b.parser.NextExpression() {
		switch expression := b.parser.Expression(); expression.Kind {
		case unstable.KeyValue:
			err = b.assign(table, expression)
		case unstable.Table, unstable.ArrayTable:
			table, err = b.open(root, expression)
		}
		b.hasComments = b.hasComments || b.parser.Expression().Kind == unstable.Comment || b.parser.Expression().Next() != nil
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](b.parser.Error()); ok {
		err = syntaxError(text, cap(text)-cap(syntax.Highlight), syntax.Message)
	}
	return root, b.hasComments, err
}

// syntaxError adds to the parser's message the slips that people make most.
func syntaxError(text []byte, offset int, message string) error {
	if offset < 0 || offset > len(text) {
		offset = len(text)
	}
	before, after := text[:offset], text[offset:]
	line, _, _ := bytes.Cut(text[bytes.LastIndexByte(before, '\n')+1:], []byte("\n"))
	hint := "a scene file is TOML, with lines such as: kind = \"receiver\""
	switch {
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		hint = "the file is not UTF-8 text; save it as UTF-8"
	case bytes.ContainsRune(bytes.TrimSuffix(line, []byte("\r")), '\r'):
		hint = "save the file with LF or CRLF line ends"
	case bytes.ContainsAny(line, "“”‘’"):
		hint = `write plain quotes (") in place of curly ones`
	case bytes.ContainsAny(line, "\u00a0\u202f\u200b"):
		hint = "the line holds a no-break or invisible space; retype it with plain spaces"
	case bytes.Contains(line, []byte(`\`)):
		hint = `in a path write / in place of \, or put the path in single quotes`
	case bytes.HasPrefix(after, []byte(",")):
		hint = "write decimals with a point and no thousands separator, like 1500.5"
	}
	return &lineError{1 + bytes.Count(before, []byte("\n")), fmt.Sprintf("%s; %s", strings.Map(printable, message), hint)}
}

// descend follows all but the last part of a dotted key, and returns the table there and that part.
func (b *treeBuilder) descend(table *node, expression *unstable.Node) (*node, string, error) {
	parts := expression.Key()
	for parts.Next() {
		offset := int(parts.Node().Raw.Offset)
		b.line += bytes.Count(b.parser.Data()[b.offset:offset], []byte("\n"))
		b.offset = offset
		key := string(parts.Node().Data)
		if parts.IsLast() {
			return table, key, nil
		}
		switch next := table.child(key); {
		case next == nil:
			table = table.add(key, unstable.Table, b.line)
		case next.kind == unstable.Table:
			table = next
		case next.kind == unstable.ArrayTable:
			table = next.children[len(next.children)-1]
		default:
			return nil, "", b.repeated(next)
		}
	}
	return nil, "", &lineError{b.line, "a key is missing"}
}

func (b *treeBuilder) repeated(first *node) error {
	return &lineError{b.line, fmt.Sprintf("%s is already set on line %d; remove one of the two", quote(first.key), first.line)}
}

// open handles a [table] or [[table]] header.
func (b *treeBuilder) open(root *node, header *unstable.Node) (*node, error) {
	parent, key, err := b.descend(root, header)
	if err != nil {
		return nil, err
	}
	named := parent.child(key)
	switch {
	case named == nil:
		named = parent.add(key, header.Kind, b.line)
	case named.kind != unstable.ArrayTable || header.Kind != unstable.ArrayTable:
		return nil, b.repeated(named)
	}
	if header.Kind == unstable.Table {
		return named, nil
	}
	table := &node{key: key, kind: unstable.Table, line: b.line}
	named.children = append(named.children, table)
	return table, nil
}

func (b *treeBuilder) assign(table *node, keyValue *unstable.Node) error {
	table, key, err := b.descend(table, keyValue)
	if err != nil {
		return err
	}
	if first := table.child(key); first != nil {
		return b.repeated(first)
	}
	return b.fill(table.add(key, keyValue.Value().Kind, b.line), keyValue.Value())
}

func (b *treeBuilder) fill(n *node, value *unstable.Node) error {
	if value.Kind != unstable.Array && value.Kind != unstable.InlineTable {
		n.text = string(value.Data)
		return nil
	}
	if value.Kind == unstable.InlineTable {
		n.kind = unstable.Table
	}
	for parts := value.Children(); parts.Next(); {
		var err error
		switch part := parts.Node(); {
		case part.Kind == unstable.Comment:
			b.hasComments = true
		case part.Kind == unstable.KeyValue:
			err = b.assign(n, part)
		case part.Kind == unstable.InlineTable || len(n.children) < maxTableKeys:
			element := &node{key: n.key, kind: part.Kind, line: b.line}
			n.children = append(n.children, element)
			if err = b.fill(element, part); len(element.children) > 0 {
				element.line = element.children[0].line
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
