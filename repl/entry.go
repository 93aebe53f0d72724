package repl

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// An entry collects lines until their brackets and quotes balance.
type entry struct {
	text     strings.Builder
	json     bool   // it is JSON, and not an expression
	depth    int    // how many brackets are open
	jsonata  string // the code so far, if it is JSONata
	inString bool   // the last line ended inside an expression's string
}

// add takes a line, and reports whether the entry is complete.
func (e *entry) add(line string) (complete bool) {
	code, blank := line, strings.TrimSpace(line) == ""
	switch {
	case e.text.Len() == 0:
		var continues bool
		if code, continues = codeOf(line); !continues {
			e.text.WriteString(line)
			return true
		}
		if isJSONata(code) {
			return e.addJSONata(line, code)
		}
		e.json = strings.IndexAny(strings.TrimSpace(code), `{["`) == 0
	case e.jsonata != "":
		return e.addJSONata(line, code)
	case e.inString:
		code = "'" + line // the line continues the string
	case blank && !e.json:
		return true // a blank line gives up on an expression
	}
	givesUp := e.inString && blank && strings.HasSuffix(e.text.String(), "\n\n") // in a string it takes two
	e.text.WriteString(line + "\n")

	depth, last := nesting(code)
	e.depth += depth
	e.inString = last.Unclosed && last.Kind == parser.StringToken && !e.json
	broken := last.Unclosed && !e.inString // no other string may span lines
	return e.depth <= 0 || givesUp || broken || e.text.Len() > value.DefaultMaxBytes
}

// addJSONata is add for JSONata. That may hold a blank line, so it takes two to give up.
func (e *entry) addJSONata(line, code string) (complete bool) {
	givesUp := strings.TrimSpace(line) == "" && strings.HasSuffix(e.text.String(), "\n\n")
	e.text.WriteString(line + "\n")
	e.jsonata += code + "\n"
	complete, e.inString = jsonataEnds(e.jsonata)
	return complete || givesUp || len(e.jsonata) > eval.DefaultMaxExpression
}

// nesting returns how many more brackets code opens than it closes, and its last token.
func nesting(code string) (depth int, last parser.Token) {
	for last = range parser.Tokens(code) {
		switch last.Kind {
		case parser.OpenToken:
			depth++
		case parser.CloseToken:
			depth--
		}
	}
	return depth, last
}

// JoinLines writes the lines of one entry as a single line that means the same.
// It reports false if there is none, because a line break stands inside a string.
func JoinLines(lines []string) (line string, ok bool) {
	var e entry
	parts := make([]string, len(lines))
	for i, line := range lines {
		if e.inString {
			return "", false
		}
		e.add(line)
		parts[i] = strings.TrimSpace(line)
	}
	return strings.TrimSpace(strings.Join(parts, " ")), true
}

// codeOf returns the part of a first line that is an expression or JSON, and
// whether there is one.
func codeOf(line string) (code string, ok bool) {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, ":") {
		return withoutComment(line), line != "" && line[0] != '#'
	}
	name, argument := splitCommand(line)
	switch name {
	case ":let":
		_, code, ok = strings.Cut(argument, "=")
		return code, ok
	case ":mock":
		i := strings.IndexAny(argument, "{[")
		return argument[max(i, 0):], i >= 0
	}
	return withoutComment(argument), slices.Contains([]string{":input", ":context", ":result", ":error-output", ":explain", ":compare"}, name) && !strings.HasPrefix(argument, "@")
}
