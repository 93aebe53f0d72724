package repl

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// mostCompletionSteps keeps Tab quick.
const mostCompletionSteps = 1_000_000

// Complete returns what could be written at a byte offset of a line. Each
// candidate replaces line[start:cursor].
func (s *Session) Complete(line string, cursor int) (start int, candidates []string) {
	cursor = min(max(cursor, 0), len(line))
	if next, _ := utf8.DecodeRuneInString(line[cursor:]); isNameRune(next) {
		return cursor, nil
	}
	before := line[:cursor]
	if ranges := s.JSONataIn(before); len(ranges) > 0 && ranges[len(ranges)-1].End == cursor {
		earlier := strings.TrimPrefix(strings.TrimLeft(s.pending.jsonata, " "), "{%")
		code := earlier + before[ranges[len(ranges)-1].Start:]
		if start, candidates = s.completeJSONata(code); start < len(earlier) {
			return cursor, nil
		}
		start += cursor - len(code)
	} else if trimmed := strings.TrimLeft(before, " "); strings.HasPrefix(trimmed, ":") && !s.Pending() {
		start, candidates = s.completeCommand(trimmed)
		start += len(before) - len(trimmed)
	} else {
		start, candidates = s.completeExpression(before)
	}
	// The line editor would write a control character raw.
	return start, slices.DeleteFunc(candidates, func(c string) bool { return display.Safe(c) != c })
}

func isNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func withPrefix(prefix string, words []string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, prefix) })
}

func (s *Session) completeCommand(before string) (start int, _ []string) {
	name, argument, hasArgument := strings.Cut(before, " ")
	if !hasArgument {
		names := withPrefix(name, commandNames())
		if len(names) == 1 && findCommand(names[0]).usage != "" {
			names[0] += " "
		}
		return 0, names
	}
	argument = strings.TrimLeft(argument, " ")
	start = len(before) - len(argument)
	switch at := strings.IndexByte(argument, '@'); {
	case name == ":let" || name == ":explain" || name == ":compare":
		return s.completeExpression(before)
	case name == ":load" || name == ":replay" || name == ":save":
		return start + at + 1, s.completeFile(argument[at+1:])
	case at >= 0 && !strings.ContainsAny(argument[:at], `{["`):
		return start + at + 1, s.completeFile(argument[at+1:])
	case name == ":help":
		return start, append(completeFunction(argument, ""), withPrefix(argument, jsonata.Names())...)
	case name == ":strict":
		return start, withPrefix(argument, []string{"on", "off"})
	case (name == ":state" || name == ":mock") && s.machine != nil:
		return start, withPrefix(argument, s.machine.States())
	}
	return start, nil
}

func (s *Session) completeFile(typed string) (candidates []string) {
	folder, prefix := filepath.Split(typed)
	entries, _ := os.ReadDir(s.expandHome(folder + "./"))
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, prefix) || name[0] == '.' && prefix == "" {
			continue
		}
		if entry.IsDir() {
			name += "/"
		}
		candidates = append(candidates, folder+name)
	}
	return candidates
}

// completeFunction matches in any case, with or without "States.".
func completeFunction(typed, suffix string) (candidates []string) {
	typed = strings.ToLower(typed)
	for _, name := range intrinsics.Names() {
		if lower := strings.ToLower(name); strings.HasPrefix(lower, typed) || strings.HasPrefix(lower, "states."+typed) {
			candidates = append(candidates, name+suffix)
		}
	}
	return candidates
}

// A place is where the end of a half-typed expression stands.
type place struct {
	last     parser.Token
	path     int       // the start of the path that it ends in, or -1
	brackets []bracket // those still open, the innermost last
}

// A bracket holds the offsets of an open [ and of the path that it continues.
type bracket struct{ path, open int }

func placeAfter(text string) place {
	p := place{path: -1}
	for p.last = range parser.Tokens(text) {
		switch n := len(p.brackets); {
		case p.last.Kind == parser.RootToken:
			p.path = p.last.Start
		case p.last.Kind == parser.KeyToken: // the path goes on
		case p.last.Text == "[" && p.path >= 0:
			p.path, p.brackets = -1, append(p.brackets, bracket{p.path, p.last.Start})
		case p.last.Text == "]" && n > 0:
			p.path, p.brackets = p.brackets[n-1].path, p.brackets[:n-1]
		default:
			p.path = -1
		}
	}
	return p
}

// wholePath returns the path text[start:end] in a form that can be evaluated alone:
// in a filter, @ stands for each element of what the innermost bracket follows.
func wholePath(text string, start, end int, around []bracket) string {
	if rest, ok := strings.CutPrefix(text[start:end], "@"); ok && len(around) > 0 {
		b := around[len(around)-1]
		return text[b.path:b.open] + "[*]" + rest
	}
	return text[start:end]
}

func (s *Session) completeExpression(before string) (start int, _ []string) {
	p := placeAfter(before)
	last, n := p.last, len(p.brackets)
	switch {
	case p.path >= 0 && last.Kind == parser.KeyToken:
		return last.Start, s.completeStep(wholePath(before, p.path, last.Start, p.brackets), last.Text[1:], true)
	case p.path >= 0 && (last.Text == "]" || last.Text == "@" || last.Text == "$$"):
		return last.End, s.completeStep(wholePath(before, p.path, last.End, p.brackets), "", true)
	case p.path >= 0:
		roots := []string{"$.", "$$."}
		for name := range s.vars.all().Keys() {
			roots = append(roots, "$"+name)
		}
		if last.Text != "$" && !strings.ContainsAny(before, `(["`) { // only a whole expression can be JSONata
			roots = append(roots, "$states.")
		}
		return last.Start, withPrefix(last.Text, roots)
	case n > 0: // only [ and ['key have completions
		b := p.brackets[n-1]
		if last.Start == b.open || last.Start == b.open+1 && last.Kind == parser.StringToken && last.Unclosed {
			return b.open, s.completeStep(wholePath(before, b.path, b.open, p.brackets[:n-1]), last.Text[1:], false)
		}
	case last.Kind == parser.JSONStringToken && last.Unclosed: // an expression as a definition holds it
		start, candidates := s.completeExpression(last.Text[1:])
		return last.Start + 1 + start, candidates
	case last.Kind == parser.WordToken:
		return last.Start, completeFunction(last.Text, "(")
	}
	return len(before), nil
}

// completeStep returns the steps that can follow a path and start with what is typed.
// They are written with a dot if dotted is set and the key allows it. A path that ends
// in a dot has the first half of .., so keys at any depth can follow.
func (s *Session) completeStep(path, typed string, dotted bool) (steps []string) {
	path, descends := strings.CutSuffix(path, ".")
	values := s.valuesAt(path)
	if descends {
		values = append(values, s.valuesAt(path+"..*")...)
	}
	seen, isArray := map[string]bool{}, false
	for _, v := range values {
		isArray = isArray || v.Kind() == value.KindArray
		for key := range v.Keys() {
			if !strings.HasPrefix(key, typed) || seen[key] {
				continue
			}
			if len(values) > 1 {
				seen[key] = true
			}
			step, ok := parser.Key(key)
			if step.Dotted = step.Dotted && dotted; ok && descends && dotted && !step.Dotted {
				steps = append(steps, "."+step.String()) // the second dot of .. stays
			} else if ok {
				steps = append(steps, step.String())
			}
		}
	}
	if isArray && typed == "" && !descends {
		steps = append(steps, "[0]", "[*]")
	}
	return steps
}

// valuesAt returns what a path selects now.
func (s *Session) valuesAt(path string) (values []value.Value) {
	tree, _ := parser.Parse(path)
	parsed, ok := tree.(*parser.Path)
	program, err := eval.Compile(path, &eval.Config{Limits: eval.Limits{Steps: mostCompletionSteps}})
	if !ok || err != nil {
		return nil
	}
	v, err := program.Eval(context.Background(), s.pathEnv(path))
	if err == nil && parsed.Definite() {
		return []value.Value{v}
	}
	for _, match := range v.Elements() {
		values = append(values, match)
	}
	return values
}
