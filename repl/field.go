package repl

import (
	"strings"

	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/parser"
)

// A field is a line of a definition that starts a member, an item of a YAML list, or a block scalar.
// Package source reads its value; this is only what it takes to tell where an entry ends.
type field struct {
	key     string
	written string // the value as it stands, with any comment
	syntax  fieldSyntax
	isItem  bool
}

type fieldSyntax int

const (
	inYAML fieldSyntax = iota
	inJSON
	inHCL
)

// A plain key of YAML does not start as an expression or JSON does, and has no call in it.
var (
	yamlField   = lazy.Regexp(`^(- +)?(?:"((?:[^"\\]|\\.)*)"[ \t]*:|'([^']*)'[ \t]*:|((?:[^$({\["'\s:#]|\$\{[^}]*\})(?:[^(]| \()*?)[ \t]*:(?:[ \t]|$))`)
	hclField    = lazy.Regexp(`^(?:"([^"]*)"|([\w-]+))[ \t]*=(?:[ \t]|$|[^=])`)
	jsonValue   = lazy.Regexp(`^(?:["{\[\d-]|\$\{|true|false|null)`)
	blockHeader = lazy.Regexp(`^(?:[!&]\S*\s*)*(?:[|>][-+\d]*\s*)?(?:#.*)?$`)
	heredocEnd  = lazy.Regexp(`<<-?(\w+)\s*$`)
)

// fieldOf reports false for any other line.
func fieldOf(line string) (f field, ok bool) {
	line = strings.TrimSpace(line)
	if match := hclField().FindStringSubmatch(line); match != nil {
		written := line[strings.LastIndexByte(match[0], '=')+1:]
		return field{key: match[1] + match[2], written: strings.TrimSpace(written), syntax: inHCL}, true
	}
	if match := yamlField().FindStringSubmatch(line); match != nil {
		f = field{key: match[2] + match[3] + match[4], written: strings.TrimSpace(line[len(match[0]):]), isItem: match[1] != ""}
		if line[0] == '"' && jsonValue().MatchString(f.written) {
			f.syntax = inJSON
		}
		return f, true
	}
	if marker, rest := splitCommand(line); marker == "-" || marker == "---" {
		return field{written: rest, isItem: true}, true
	}
	return field{written: line}, strings.IndexAny(line, "|>!") == 0 && blockHeader().MatchString(line)
}

// StartsBlock reports whether a line may be the first of several that only make sense
// together, as in YAML. A terminal should give such lines to [Session.Enter] at once.
func StartsBlock(line string) bool {
	_, ok := fieldOf(line)
	return ok || strings.IndexAny(strings.TrimSpace(line), "{[") == 0
}

// startsValueBelow reports whether the value is on the lines under this one.
func (f field) startsValueBelow() bool { return blockHeader().MatchString(f.written) }

// isExpression reports whether the line has all of an expression.
func (f field) isExpression() bool {
	return !f.startsValueBelow() && holdsExpression(f.key, strings.TrimLeft(f.written, `"'`))
}

// leadsOn reports whether someone who types the line will type more.
func (f field) leadsOn() bool {
	return f.startsValueBelow() || f.key == "Type" || f.key == "StartAt" || f.isItem && !f.isExpression()
}

// isBareExpression reports whether the value is an expression of YAML without quotes.
func (f field) isBareExpression() bool {
	return f.syntax == inYAML && f.isExpression() && strings.IndexAny(f.written, `"'!&*`) != 0
}

// code returns the part of the value whose brackets and quotes count.
func (f field) code() string {
	if f.syntax == inYAML && !f.isBareExpression() && strings.IndexAny(f.written, "{[") != 0 {
		return ""
	}
	return withoutComment(f.written)
}

// withoutComment cuts a line at a # or // that is outside quotes.
func withoutComment(line string) string {
	if !strings.ContainsAny(line, "#/") {
		return line
	}
	for token := range parser.Tokens(line) {
		if strings.HasPrefix(token.Text, "#") || strings.HasPrefix(token.Text, "//") {
			return line[:token.Start]
		}
	}
	return line
}
