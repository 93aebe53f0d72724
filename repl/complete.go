package repl

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// mostCompletionSteps keeps Tab quick.
const mostCompletionSteps = 5_000_000

// Complete returns what could be written at a byte offset of a line. The Text of each
// candidate replaces line[start:cursor].
func (s *Session) Complete(line string, cursor int) (start int, candidates []Candidate) {
	p, cursor := s.probe(mostCompletionSteps), min(max(cursor, 0), len(line))
	start, candidates = p.complete(line, cursor)
	if p.steps < 0 {
		return cursor, nil // what only some of the candidates share may be wrong for the rest
	}
	return start, candidates
}

func (p *probe) complete(line string, cursor int) (start int, candidates []Candidate) {
	if next, _ := utf8.DecodeRuneInString(line[cursor:]); isNameRune(next) {
		return cursor, nil
	}
	before := line[:cursor]
	if code, ok := p.jsonataBefore(before); ok {
		start, candidates = p.completeJSONata(code)
		if start += cursor - len(code); start < 0 { // the name began on an earlier line
			return cursor, nil
		}
	} else if trimmed := strings.TrimLeft(before, " "); strings.HasPrefix(trimmed, ":") && !p.Pending() {
		start, candidates = p.completeCommand(trimmed)
		start += len(before) - len(trimmed)
	} else {
		start, candidates = p.completeExpression(before)
	}
	// The line editor would write a control character raw.
	return start, slices.DeleteFunc(candidates, func(c Candidate) bool { return display.Safe(c.Text) != c.Text })
}

func isNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// completeFunction matches in any case, with or without "States.".
func completeFunction(typed, suffix string) (candidates []Candidate) {
	typed = strings.ToLower(typed)
	for _, f := range intrinsics.All() {
		if lower := strings.ToLower(f.Name); strings.HasPrefix(lower, typed) || strings.HasPrefix(lower, "states."+typed) {
			candidates = append(candidates, intrinsicCandidate(&f, suffix))
		}
	}
	return candidates
}

func (p *probe) variables() (candidates []Candidate) {
	for name, v := range p.vars.allWith(p.shown).Members() {
		candidates = append(candidates, valued("$"+name, v))
	}
	return candidates
}

// members iterates over the members of objects whose keys start with what is typed. Of
// those that share a key it gives the first. It stops when the budget is spent.
func (p *probe) members(objects []value.Value, typed string) iter.Seq2[string, value.Value] {
	return func(yield func(string, value.Value) bool) {
		seen := map[string]bool{}
		for _, object := range objects {
			for key, member := range object.Members() {
				if !p.spend(1) {
					return
				}
				if !strings.HasPrefix(key, typed) || seen[key] {
					continue
				}
				if len(objects) > 1 {
					seen[key] = true
				}
				if !p.spend(candidateCost) || !yield(key, member) {
					return
				}
			}
		}
	}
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

func (p *probe) completeExpression(before string) (start int, _ []Candidate) {
	at := placeAfter(before)
	last, n := at.last, len(at.brackets)
	switch {
	case at.path >= 0 && last.Kind == parser.KeyToken:
		return last.Start, p.completeStep(wholePath(before, at.path, last.Start, at.brackets), last.Text[1:], true)
	case at.path >= 0 && (last.Text == "]" || last.Text == "@" || last.Text == "$$"):
		return last.End, p.completeStep(wholePath(before, at.path, last.End, at.brackets), "", true)
	case at.path >= 0:
		roots := append([]Candidate{valued("$.", p.input), valued("$$.", p.contextObject())}, p.variables()...)
		if last.Text != "$" && !strings.ContainsAny(before, `(["`) { // only a whole expression can be JSONata
			roots = append(roots, statesCandidate())
		}
		return last.Start, withPrefix(last.Text, roots)
	case n > 0: // only [ and ['key have completions
		b := at.brackets[n-1]
		if last.Start == b.open || last.Start == b.open+1 && last.Kind == parser.StringToken && last.Unclosed {
			return b.open, p.completeStep(wholePath(before, b.path, b.open, at.brackets[:n-1]), last.Text[1:], false)
		}
	case last.Kind == parser.JSONStringToken && last.Unclosed: // an expression as a definition holds it
		start, candidates := p.completeExpression(last.Text[1:])
		return last.Start + 1 + start, candidates
	case last.Kind == parser.WordToken:
		return last.Start, completeFunction(last.Text, "(")
	}
	return len(before), nil
}

// completeStep returns the steps that can follow a path and start with what is typed.
// They are written with a dot if dotted is set and the key allows it. A path that ends
// in a dot has the first half of .., so keys at any depth can follow.
func (p *probe) completeStep(path, typed string, dotted bool) (steps []Candidate) {
	path, descends := strings.CutSuffix(path, ".")
	values := p.valuesAt(path)
	if descends {
		values = append(values, p.valuesAt(path+"..*")...)
	}
	for key, member := range p.members(values, typed) {
		step, ok := parser.Key(key)
		step.Dotted = step.Dotted && dotted
		if ok && descends && dotted && !step.Dotted {
			steps = append(steps, valued("."+step.String(), member)) // the second dot of .. stays
		} else if ok {
			steps = append(steps, valued(step.String(), member))
		}
	}
	if i := slices.IndexFunc(values, func(v value.Value) bool { return v.Kind() == value.KindArray }); i >= 0 && typed == "" && !descends {
		if values[i].Len() > 0 {
			steps = append(steps, valued("[0]", values[i].Index(0)))
		}
		steps = append(steps, valued("[*]", values[i]))
	}
	return steps
}

// valuesAt returns what a path selects now.
func (p *probe) valuesAt(path string) (values []value.Value) {
	tree, _ := parser.Parse(path)
	parsed, ok := tree.(*parser.Path)
	if !ok {
		return nil
	}
	v, err := p.try(explain.Subject{Expr: path})
	if err == nil && parsed.Definite() {
		return []value.Value{v}
	}
	for _, match := range v.Elements() {
		if match.Kind().IsContainer() {
			values = append(values, match)
		}
	}
	return values
}
