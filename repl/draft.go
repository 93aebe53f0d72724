package repl

import (
	"iter"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/parser"
)

// A draft is a half-typed expression of either language.
type draft struct {
	code      string // without any {%
	isJSONata bool
	tokens    []token // less spaces and comments
}

type token struct {
	text    string
	end     int
	closing string // the quote that it lacks
}

// draftAt returns the expression that the start of a line ends in. It takes in the entry's
// earlier lines, and leaves out a command, or the key and the quote of a pasted field.
func (s *Session) draftAt(before string) draft {
	if code, ok := s.jsonataBefore(before); ok {
		return jsonataDraft(code)
	}
	return jsonPathDraft(s.pending.text.String() + before)
}

func jsonataDraft(code string) draft {
	d := draft{code: code, isJSONata: true}
	for t := range syntax.Tokens(code) {
		next := token{text: code[t.Start:t.End], end: t.End}
		if t.Unclosed {
			next.closing = next.text[:1]
		}
		if t.Kind != syntax.CommentToken {
			d.tokens = append(d.tokens, next)
		}
	}
	return d
}

func jsonPathDraft(text string) (d draft) {
	start, depth := 0, 0
	for t := range parser.Tokens(text) {
		switch {
		case t.Kind == parser.JSONStringToken && t.Unclosed:
			return jsonPathDraft(t.Text[1:])
		case t.Text == "(" || t.Text == "[":
			depth++
		case t.Text == ")" || t.Text == "]":
			depth--
		case depth == 0 && (t.Text == ":" || t.Text == "="), t.Text == "explain" && len(d.tokens) == 0:
			start, d.tokens = t.End, nil
			continue
		case t.Kind == parser.SpaceToken:
			if len(d.tokens) == 0 {
				start = t.End
			}
			continue
		}
		next := token{text: t.Text, end: t.End - start}
		if t.Unclosed {
			next.closing = t.Text[:1]
		}
		d.tokens = append(d.tokens, next)
	}
	d.code = text[start:]
	return d
}

// An opening is a bracket that is not closed yet. If it is a call's, the token before it names the function.
type opening struct {
	at       int // the index of its token
	argument int // how many commas have followed
	latest   int // the index of the first token after the last of them
}

const opens, closes = "([{", ")]}"

// openings returns the brackets that the first n tokens leave open, the innermost last.
func (d draft) openings(n int) (open []opening) {
	for i, t := range d.tokens[:n] {
		switch last := len(open) - 1; {
		case len(t.text) == 1 && strings.Contains(opens, t.text):
			open = append(open, opening{at: i, latest: i + 1})
		case last < 0:
		case len(t.text) == 1 && strings.Contains(closes, t.text):
			open = open[:last]
		case t.text == ",":
			open[last].argument, open[last].latest = open[last].argument+1, i+1
		}
	}
	return open
}

// from returns the draft that starts at the token of an index.
func (d draft) from(i int) draft {
	code := strings.TrimSpace(d.code[d.tokens[i-1].end:])
	if d.isJSONata {
		return jsonataDraft(code)
	}
	return jsonPathDraft(code)
}

// mostDropped is how many tokens may be dropped from the end of a draft to make it whole.
const mostDropped = 8

// repairs iterates over what the draft may be so far, the longest first: its first tokens,
// with their quotes and brackets closed.
func (d draft) repairs() iter.Seq[explain.Subject] {
	return func(yield func(explain.Subject) bool) {
		for n := len(d.tokens); n > max(len(d.tokens)-mostDropped, 0); n-- {
			if d.tokens[n-1].text == "{" { // an empty object would hide the value before it
				continue
			}
			code := d.code[:d.tokens[n-1].end] + d.tokens[n-1].closing
			for _, open := range slices.Backward(d.openings(n)) {
				code += string(closes[strings.Index(opens, d.tokens[open.at].text)])
			}
			if d.isJSONata {
				code = "{% " + code + " %}"
			}
			if !yield(explain.Subject{Expr: code}) {
				return
			}
		}
	}
}
