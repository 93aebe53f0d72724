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
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// Complete returns what could be written at a byte offset of a line. Each
// candidate replaces line[start:cursor].
func (s *Session) Complete(line string, cursor int) (start int, candidates []string) {
	cursor = min(max(cursor, 0), len(line))
	if next, _ := utf8.DecodeRuneInString(line[cursor:]); isNameRune(next) {
		return cursor, nil
	}
	before := line[:cursor]
	if trimmed := strings.TrimLeft(before, " "); strings.HasPrefix(trimmed, ":") && !s.Pending() {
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
	case name == ":load" || name == ":save":
		return start + at + 1, s.completeFile(argument[at+1:])
	case at >= 0 && !strings.ContainsAny(argument[:at], `{["`):
		return start + at + 1, s.completeFile(argument[at+1:])
	case name == ":help":
		return start, completeFunction(argument, "")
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

// A bracket is an open [ and the start of the path that it continues.
type bracket struct{ path, open int }

// scan finds where the text ends: in a path, which starts at the result, in
// brackets, or in a string.
func scan(text string) (path int, brackets []bracket, quoted bool) {
	path = -1
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\' && len(brackets) == 0:
			i++
		case c == '\'':
			quoted = !quoted
		case quoted:
		case path < 0 && (c == '$' || c == '@'):
			path = i
		case c == '[' && path >= 0:
			brackets, path = append(brackets, bracket{path, i}), -1
		case c == ']' && len(brackets) > 0:
			brackets, path = brackets[:len(brackets)-1], brackets[len(brackets)-1].path
		case strings.IndexByte(" \t,()=!<>&|\"", c) >= 0:
			path = -1
		}
	}
	return path, brackets, quoted
}

func (s *Session) completeExpression(before string) (start int, _ []string) {
	path, brackets, quoted := scan(before)
	// resolve makes a path whole: in a filter, @ is each element.
	resolve := func(text string, around []bracket) string {
		if rest, ok := strings.CutPrefix(text, "@"); ok && len(around) > 0 {
			b := around[len(around)-1]
			return before[b.path:b.open] + "[*]" + rest
		}
		return text
	}
	if n := len(brackets); path < 0 && n > 0 {
		b := brackets[n-1]
		inside := before[b.open+1:]
		if inside != "" && (!quoted || strings.LastIndexByte(inside, '\'') != 0) {
			return len(before), nil
		}
		return b.open, s.completeStep(resolve(before[b.path:b.open], brackets[:n-1]), strings.TrimPrefix(inside, "'"), false)
	}
	if quoted {
		return len(before), nil
	}
	if path < 0 {
		start = len(strings.TrimRightFunc(before, func(r rune) bool { return isNameRune(r) || r == '.' }))
		if start == len(before) {
			return start, nil
		}
		return start, completeFunction(before[start:], "(")
	}

	text := before[path:]
	end := strings.LastIndexAny(text, ".]")
	switch {
	case end >= 0 && text[end] == '.':
		return path + end, s.completeStep(resolve(text[:end], brackets), text[end+1:], true)
	case end == len(text)-1 || text == "@" || text == "$$":
		return len(before), s.completeStep(resolve(text, brackets), "", true)
	case end >= 0:
		return len(before), nil
	}
	roots := []string{"$.", "$$."}
	for name := range s.vars.Keys() {
		roots = append(roots, "$"+name)
	}
	return path, withPrefix(text, roots)
}

// completeStep returns the steps that can follow a path and start with what is typed.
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

// valuesAt returns what a path selects now, within a budget that keeps Tab quick.
func (s *Session) valuesAt(path string) (values []value.Value) {
	tree, _ := parser.Parse(path)
	parsed, ok := tree.(*parser.Path)
	program, err := eval.Compile(path, &eval.Config{Limits: eval.Limits{Steps: 1_000_000}})
	if !ok || err != nil {
		return nil
	}
	v, err := program.Eval(context.Background(), s.env())
	if err == nil && parsed.Definite() {
		return []value.Value{v}
	}
	for _, match := range v.Elements() {
		values = append(values, match)
	}
	return values
}
