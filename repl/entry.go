package repl

import (
	"errors"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/load"
)

// An entry collects lines until their brackets and quotes balance.
type entry struct {
	text     strings.Builder
	json     bool // it is JSON, and not an expression
	depth    int  // how many brackets are open
	inString bool // the last line ended inside an expression's string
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
		e.json = strings.IndexAny(strings.TrimSpace(code), `{["`) == 0
	case e.inString:
		code = "'" + line // the line continues the string
	case blank && !e.json:
		return true // a blank line gives up on an expression
	}
	givesUp := e.inString && blank && strings.HasSuffix(e.text.String(), "\n\n") // in a string it takes two
	e.text.WriteString(line + "\n")

	var last parser.Token
	for last = range parser.Tokens(code) {
		switch last.Kind {
		case parser.OpenToken:
			e.depth++
		case parser.CloseToken:
			e.depth--
		}
	}
	e.inString = last.Unclosed && last.Kind == parser.StringToken && !e.json
	broken := last.Unclosed && !e.inString // no other string may span lines
	return e.depth <= 0 || givesUp || broken || e.text.Len() > value.DefaultMaxBytes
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
		return line, line != "" && line[0] != '#'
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
	return argument, slices.Contains([]string{":input", ":context", ":explain", ":compare"}, name) && !strings.HasPrefix(argument, "@")
}

// asState returns the state that a pasted template really is, and its name if it has one.
func asState(what explain.Subject) (name string, state value.Value, ok bool) {
	state = what.Template
	if state.Kind() == value.KindObject && state.Len() == 1 && state.Index(0).Kind() == value.KindObject {
		name, state = slices.Collect(state.Keys())[0], state.Index(0)
	}
	kind, _ := state.Get("Type")
	return name, state, kind.Kind() == value.KindString && workflow.IsState(state)
}

// parseSubject reads an expression, a template, or a piece pasted from a
// definition: a JSON string, members with a trailing comma, or a line of YAML.
func parseSubject(text string) (explain.Subject, error) {
	if key, expr, ok := strings.Cut(text, ".$: "); ok && !strings.ContainsAny(key, `$({["'`) {
		if expr = strings.TrimSpace(expr); len(expr) > 1 && expr[0] == '\'' && expr[len(expr)-1] == '\'' {
			return explain.Subject{Expr: strings.ReplaceAll(expr[1:len(expr)-1], "''", "'")}, nil
		}
		text = expr
	}
	if strings.IndexAny(text, `{["`) != 0 || strings.HasPrefix(text, "{%") {
		return explain.Subject{Expr: text}, nil
	}
	text = strings.TrimSuffix(text, ",")
	v, err := load.JSON("entry", text)
	switch {
	case err == nil && v.Kind() == value.KindString:
		return explain.Subject{Expr: v.Text()}, nil
	case text[0] != '"':
		return explain.Subject{Template: v, IsTemplate: true}, err
	}
	if v, err = load.JSON("entry", "{"+text+"}"); err != nil {
		return explain.Subject{}, err
	}
	for key, member := range v.Members() {
		switch {
		case v.Len() > 1:
		case key == "ResultPath":
			return explain.Subject{}, errors.New("ResultPath reads nothing: it says where a result goes. Paste the whole state to see that")
		case member.Kind() == value.KindString && (strings.HasSuffix(key, ".$") || key == "Variable" ||
			strings.HasSuffix(key, "Path") && strings.HasPrefix(member.Text(), "$") || strings.HasPrefix(member.Text(), "{%")):
			return explain.Subject{Expr: member.Text()}, nil
		case slices.Contains([]string{"Parameters", "ResultSelector", "ItemSelector", "Assign"}, key):
			return explain.Subject{Template: member, IsTemplate: true}, nil
		}
	}
	return explain.Subject{Template: v, IsTemplate: true}, nil
}
