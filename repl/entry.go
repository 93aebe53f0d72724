package repl

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// An arrival is how lines come, which decides how many of them make an entry.
type arrival int

const (
	typed  arrival = iota // a line that can stand alone runs at once
	piped                 // YAML and HCL wait for the next line, which may belong to them
	pasted                // so does JSON, and blank lines end nothing
)

// An entry collects lines until their brackets and quotes balance. One that starts with a
// field of a definition also collects the lines under and beside that field.
type entry struct {
	text strings.Builder
	last string // the last line, without the space around it

	open     bool   // a bracket, a string or a heredoc is not closed yet
	depth    int    // how many brackets are open
	json     bool   // it is JSON or HCL, and not an expression
	jsonata  string // the code so far, if it is JSONata
	inString bool   // the last line ended inside an expression's string
	broken   bool   // a string did not end with its line, or a bracket closed nothing
	heredoc  string // the word that ends the open one

	first  *field // nil unless it starts with one
	indent int    // of the first line
	grew   bool   // a line came after the first field was closed
	mixed  bool   // it has more than fields that each hold an expression
	starts []int  // the offsets of the lines that began with nothing open
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func isRemark(trimmed string) bool { return trimmed == "" || trimmed[0] == '#' }

// takes reports whether a line belongs to an entry that has begun.
func (e *entry) takes(line string, how arrival) bool {
	trimmed := strings.TrimSpace(line)
	if isCommand(line) {
		return false
	} else if e.open || isRemark(trimmed) {
		return true
	}
	f, isField := fieldOf(line)
	deeper, closes := indentation(line) > e.indent, strings.IndexAny(trimmed, "}])") == 0
	switch {
	case how == pasted && e.first == nil && !e.broken:
		return closes || strings.HasSuffix(e.last, ",") && (isField || trimmed[0] == '{')
	case how == pasted:
		return closes || isField || deeper
	case !e.mixed && (!isField || f.syntax == inJSON):
		return false
	}
	return closes || deeper || isField && indentation(line) == e.indent && e.last != ""
}

// isComplete reports whether the entry can run without a look at the next line.
func (e *entry) isComplete(how arrival) bool {
	switch {
	case e.text.Len() > value.DefaultMaxBytes:
		return true
	case e.open:
		return false
	case how == pasted:
		return e.first == nil && !e.broken && (!e.json || strings.HasPrefix(strings.TrimSpace(e.text.String()), ":"))
	case e.first == nil || e.first.syntax == inJSON:
		return true
	}
	return how == typed && (e.last == "" || !e.grew && !e.first.leadsOn())
}

// add takes a line.
func (e *entry) add(line string) {
	trimmed, isFirst := strings.TrimSpace(line), e.text.Len() == 0
	afterBlank := trimmed == "" && e.last == ""
	f, isField := field{}, false
	if !e.open {
		f, isField = fieldOf(line)
		e.mixed = e.mixed || !isRemark(trimmed) && (!isField || !f.isExpression())
		e.starts = append(e.starts, e.text.Len())
	}
	e.text.WriteString(line + "\n")
	e.last = trimmed
	switch {
	case isFirst:
		e.indent = indentation(line)
		if isField {
			e.first = &f
		}
		e.begin(line)
	case e.heredoc != "":
		if trimmed == e.heredoc {
			e.heredoc, e.open = "", e.depth > 0
		}
	case !e.open:
		e.grew = true
		if e.json && (e.first == nil || e.first.syntax != inYAML) {
			e.count(line)
		} else if !e.mixed {
			e.begin(line)
		}
	case e.jsonata != "": // it may hold a blank line, so it takes two to give up
		e.countJSONata(line)
		e.open = e.open && !afterBlank
	case e.inString: // and so may a string
		e.count("'" + line)
		e.open = e.open && !afterBlank
	case trimmed == "" && !e.json:
		e.open = false
	default:
		e.count(line)
	}
}

// with returns another entry, which has these lines and one more.
func (e *entry) with(line string) *entry {
	longer := new(entry)
	for line := range strings.SplitSeq(e.text.String()+line, "\n") {
		longer.add(line)
	}
	return longer
}

// parts returns what runs, one after the other. In a script, fields that each hold an
// expression give a value each. Any other entry runs as a whole.
func (e *entry) parts(how arrival) (parts []string) {
	text := e.text.String()
	if how != piped || e.mixed {
		return []string{strings.TrimSuffix(text, "\n")}
	}
	for _, start := range slices.Backward(e.starts) {
		text, parts = text[:start], append(parts, strings.TrimSuffix(text[start:], "\n"))
	}
	slices.Reverse(parts)
	return parts
}

// begin follows the brackets and quotes of a line that starts an expression or JSON.
func (e *entry) begin(line string) {
	code, ok := codeOf(line)
	switch {
	case !ok:
	case isJSONata(code):
		e.countJSONata(code)
	default:
		e.json = strings.IndexAny(strings.TrimSpace(code), `{["`) == 0 || e.first != nil && e.first.syntax != inYAML
		e.count(code)
	}
}

// count follows the brackets and quotes of a line.
func (e *entry) count(code string) {
	if e.json {
		code = withoutComment(code)
	}
	depth, last := nesting(code)
	e.depth += depth
	e.inString = last.Unclosed && last.Kind == parser.StringToken && !e.json
	e.broken = e.broken || e.depth < 0 || last.Unclosed && !e.inString // no other string may span lines
	if e.json && strings.Contains(code, "<<") {
		if match := heredocEnd().FindStringSubmatch(code); match != nil {
			e.heredoc = match[1]
		}
	}
	e.open = !e.broken && (e.depth > 0 || e.heredoc != "")
}

func (e *entry) countJSONata(code string) {
	var ends bool
	e.jsonata += code + "\n"
	ends, e.inString = jsonataEnds(e.jsonata)
	e.open = !ends && len(e.jsonata) <= eval.DefaultMaxExpression
	if !e.open {
		e.jsonata = ""
	}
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

// codeOf returns the part of a first line that is an expression or JSON, and
// whether there is one.
func codeOf(line string) (code string, ok bool) {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, ":") {
		return valueOf(line), !isRemark(line)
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
	return valueOf(argument), slices.Contains([]string{":input", ":context", ":result", ":error-output", ":explain", ":compare"}, name) && !strings.HasPrefix(argument, "@")
}

// valueOf returns the code of a field, and any other text as it is.
func valueOf(text string) string {
	if f, ok := fieldOf(text); ok {
		return f.code()
	}
	return text
}
