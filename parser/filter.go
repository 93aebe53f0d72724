package parser

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
)

// filter reads ?(...). AWS has no grammar for filters: it cuts the text at
// && and ||, then cuts each piece at an operator, heedless of quotes. This does
// the same, and refuses the text where such a cut would split a literal.
func (l *lexer) filter(step *Step) *Error {
	whole := l.span()
	l.pos++
	l.skipSpace()
	if !l.accept("(") || !strings.HasSuffix(l.rest(), ")") {
		return errorf(whole, "a filter is written [?(test)], with the parentheses")
	}
	step.Kind = FilterStep
	unclosed, or := 0, false
	for {
		end := l.pos
		for end < l.end-1 && l.src[end:end+2] != "&&" && l.src[end:end+2] != "||" {
			end++
		}
		piece := l.within(l.pos, end)
		term, err := piece.term()
		if err != nil {
			return err
		}
		term.Or = or
		step.Filter = append(step.Filter, term)
		left, right := leftOpen(term.Left), leftOpen(term.Right)
		if right != 0 || left != 0 && !strings.HasPrefix(term.Left.String(), "!(") {
			unclosed = -1
			break
		}
		if unclosed += term.Opens + left - term.Closes; unclosed < 0 || end == l.end-1 {
			break
		}
		or, l.pos = l.src[end] == '|', end+2
	}
	if unclosed != 0 {
		return errorf(whole, "the parentheses of this filter do not pair up")
	}
	l.pos = l.end
	return nil
}

// leftOpen counts the parentheses that an operand such as !(@.a leaves open.
func leftOpen(operand Expr) (n int) {
	count := func(text string) int { return strings.Count(text, "(") - strings.Count(text, ")") }
	switch operand := operand.(type) {
	case *Literal:
		if operand.Kind == Word {
			n = count(operand.Raw)
		}
	case *Path:
		for _, step := range operand.Steps {
			if step.Dotted {
				n += count(step.Key)
			}
		}
	}
	return n
}

func (l *lexer) term() (term Term, err *Error) {
	term.Span = l.span()
	for ; l.accept("("); l.skipSpace() {
		term.Opens++
	}
	opAt, op := findOperator(l.rest())
	opAt += l.pos
	// Closing parentheses belong to the last operand as far as it opens them.
	last := l.src[opAt:l.end]
	last = last[strings.LastIndexAny(last, "'/")+1:]
	surplus := strings.Count(last, ")") - strings.Count(last, "(")
	for ; term.Closes < surplus && strings.HasSuffix(l.rest(), ")"); term.Closes++ {
		*l = l.within(l.pos, l.end-1)
	}
	if strings.HasPrefix(l.rest(), "!@") {
		term.Not = l.accept("!")
	}
	if op == "" {
		term.Left, err = l.presenceTest()
		return term, err
	}
	left, right := l.within(l.pos, opAt), l.within(opAt+len(op), l.end)
	term.Op = op
	if term.Left, err = left.operand(); err != nil {
		return term, err
	}
	if term.Right, err = right.operand(); err != nil {
		return term, err
	}
	if a, b := isRegexp(term.Left), isRegexp(term.Right); a && b || (a || b) != (op == "=~") {
		return term, errorf(term.Span, "=~ and a pattern go together, as in @.name =~ /ab.*/ or /ab.*/i")
	}
	return term, nil
}

// findOperator tries the operators in AWS's order, not from left to right.
func findOperator(text string) (at int, op string) {
	for _, op := range [...]string{"==", ">=", "<=", "!=", "<", ">", "=~"} {
		if at := strings.Index(text, op); at >= 0 {
			return at, op
		}
	}
	return 0, ""
}

func isRegexp(operand Expr) bool {
	literal, ok := operand.(*Literal)
	return ok && literal.Kind == Regexp
}

func (l *lexer) presenceTest() (Expr, *Error) {
	if err := l.wordOperator(); err != nil {
		return nil, err
	}
	if l.peek() == '@' || l.peek() == '$' {
		return l.filterPath()
	}
	err := errorf(l.span(), "wanted a test such as @.key or @.key == 1, but found %s", wording.Quote(l.rest()))
	if strings.HasPrefix(l.rest(), "!") {
		err.Hint = "the only negation is !@.key, without parentheses or spaces"
	}
	return nil, err
}

// wordOperator explains the operators of later JSONPath dialects.
func (l *lexer) wordOperator() *Error {
	subject, rest, _ := strings.Cut(l.rest(), " ")
	word, list, _ := strings.Cut(rest, " ")
	start := l.pos + len(subject) + 1
	span := Span{Start: start, End: start + len(word)}
	if word == "=" {
		return errorf(span, "wanted ==, but found =")
	}
	lower := strings.ToLower(word)
	if !slices.Contains([]string{"in", "nin", "subsetof", "anyof", "noneof", "contains", "size", "empty", "like"}, lower) {
		return nil
	}
	err := errorf(span, "AWS has no %s operator; filters have == != < <= > >= and =~", word)
	if lower != "in" && lower != "nin" {
		return err
	}
	items := strings.Split(strings.ReplaceAll(strings.Trim(list, " []"), `"`, "'"), ",")
	if !strings.HasPrefix(list, "[") || items[0] == "" || len(items) > wording.Listed || len(subject) > 60 {
		return err.hint("compare with each value in turn, or use States.ArrayContains(array, value)")
	}
	op, joint := " == ", " || "
	if lower == "nin" {
		op, joint = " != ", " && "
	}
	for i, item := range items {
		items[i] = subject + op + display.Cut(strings.TrimSpace(item), 60)
	}
	return err.hint("write " + strings.Join(items, joint))
}

func (l *lexer) filterPath() (Expr, *Error) {
	if at := strings.Index(l.rest(), "[?"); at >= 0 {
		return nil, errorf(Span{Start: l.pos + at, End: l.end}, "a filter cannot hold another filter")
	}
	path, err := l.wholePath()
	switch {
	case err != nil:
		return nil, err
	case path.Root == Context || path.Root == Variable:
		return nil, errorf(path.Span, "a path in a filter starts with @ or $").
			hint("copy the value into the input first, with Parameters")
	case !path.Definite():
		return nil, errorf(path.Span, "a path in a filter must name one value, so it cannot have *, .., a slice or a list")
	}
	return path, nil
}

func (l *lexer) operand() (Expr, *Error) {
	raw := l.rest()
	literal := &Literal{l.span(), Word, raw, raw, nil}
	switch {
	case l.done():
		return nil, l.unexpected("a value to compare")
	case strings.HasPrefix(raw, "!(") && !strings.ContainsAny(raw, "=<>"):
		return literal, nil
	case strings.HasPrefix(raw, "!@"):
		return nil, errorf(l.span(), "! goes only before a whole test, as in !@.key")
	case strings.Contains(raw, "' and ") || strings.Contains(raw, "' or "):
		return nil, errorf(l.span(), "tests are joined by && and ||, not by words")
	case strings.Count(raw, "'")%2 != strings.Count(raw, `\'`)%2:
		return nil, errorf(l.span(), "the string is not closed").
			hint("AWS cuts a filter at &&, ||, ] and comparison operators even inside quotes")
	case raw[0] == '@' || raw[0] == '$':
		return l.filterPath()
	case len(raw) > 1 && raw[0] == '\'' && raw[len(raw)-1] == '\'':
		literal.Kind, literal.Text = String, strings.ReplaceAll(raw[1:len(raw)-1], `\'`, "'")
		return literal, nil
	case len(raw) > 1 && raw[0] == '/' && (raw[len(raw)-1] == '/' || len(raw) > 2 && strings.HasSuffix(raw, "/i")):
		literal.Kind, literal.Text = Regexp, raw[1:strings.LastIndexByte(raw, '/')]
		return literal, nil
	case strings.ContainsAny(raw, "'=<>") || strings.HasSuffix(raw, "!"):
		return nil, errorf(l.span(), "wanted one value to compare, but found %s", wording.Quote(raw)).
			hint("the operators are == != < <= > >= and =~, and tests are joined by && and ||")
	}
	return literal, nil
}
