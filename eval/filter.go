package eval

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// A term is one compiled test of a filter.
type term struct {
	*parser.Term
	left, right operand
	holds       [3]bool  // by the order of the two: below, equal, above
	pattern     *pattern // of =~, whose subject is then left
}

// A pattern is a regular expression, which may run each of its instructions on each byte.
type pattern struct {
	*regexp.Regexp
	instructions int
}

// An operand is a path or a literal. To AWS every literal is a string.
type operand struct {
	path    *parser.Path
	literal value.Value
	numeric bool    // the literal is a numeral
	number  float64 // its value
}

func (c *compiler) filter(tests []parser.Term) []term {
	terms := make([]term, len(tests))
	for i := range tests {
		t := &terms[i]
		t.Term = &tests[i]
		left, right := t.Left, t.Right
		if literal, ok := left.(*parser.Literal); ok && literal.Kind == parser.Regexp {
			left, right = right, left
		}
		t.left, t.right = compileOperand(left), compileOperand(right)
		if t.Op == "=~" {
			t.pattern = c.pattern(right.(*parser.Literal))
		}
		t.holds = [3]bool{
			t.Op == "<" || t.Op == "<=" || t.Op == "!=",
			t.Op == "==" || t.Op == "<=" || t.Op == ">=",
			t.Op == ">" || t.Op == ">=" || t.Op == "!=",
		}
	}
	return terms
}

func compileOperand(tree parser.Expr) (o operand) {
	switch tree := tree.(type) {
	case *parser.Path:
		o.path = tree
	case *parser.Literal:
		o.literal = value.String(tree.Text)
		o.number, o.numeric = parseNumeral(tree.Text)
	}
	return o
}

func parseNumeral(text string) (float64, bool) {
	if _, ok := value.CompareNumerals(text, "0"); !ok {
		return 0, false
	}
	f, _ := strconv.ParseFloat(text, 64) // an infinity still orders rightly
	return f, true
}

func (c *compiler) pattern(literal *parser.Literal) *pattern {
	flags := ""
	if strings.HasSuffix(literal.Raw, "i") {
		flags = "i"
	}
	p := new(pattern)
	tree, err := syntax.Parse(literal.Text, syntax.Perl) // alone, or a stray ) could close the group below
	if err == nil {
		p.Regexp, err = regexp.Compile(`^(?` + flags + `:` + literal.Text + `)\z`)
	}
	if mistake, ok := errors.AsType[*syntax.Error](err); ok && mayBeJava(mistake) {
		d := diag.New(diag.Unchecked, diag.Unsupported, "sfnx cannot evaluate "+mistake.Expr+" in a pattern",
			"sfnx has Go's regular expressions, which lack Java's look-around, back-references and possessive quantifiers")
		c.errors = append(c.errors, &Error{Name: Unsupported, Diagnostic: d.In(*c.site, literal.Span)})
	} else if err != nil {
		c.refuse(literal.Span, diag.Syntax, strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	} else if program, err := syntax.Compile(tree.Simplify()); err == nil {
		p.instructions = len(program.Inst)
	}
	return p
}

// mayBeJava reports whether what Go refuses in a pattern could be valid in Java.
func mayBeJava(e *syntax.Error) bool {
	switch e.Code {
	case syntax.ErrInvalidPerlOp, syntax.ErrInvalidNamedCapture, syntax.ErrInvalidEscape, syntax.ErrInvalidRepeatSize:
		return true
	case syntax.ErrInvalidCharRange:
		return strings.HasPrefix(e.Expr, `\`) // a class such as \p{Alpha}
	}
	return e.Code == syntax.ErrInvalidRepeatOp && strings.HasSuffix(e.Expr, "+")
}

// test reports whether v passes the filter of step i. The terms are tried from
// the last to the first, which shows when one of them would fail.
func (r *run) test(p *path, i int, v value.Value) (passes bool, _ outcome) {
	terms := p.filters[i]
	if !r.spend(len(terms)) {
		return false, stopped
	}
	passes = true
	for k := len(terms) - 1; k >= 0; k-- {
		t := &terms[k]
		var problem string
		if passes {
			passes, problem = r.holds(t, v)
		}
		if r.stop != nil {
			return false, stopped
		}
		if problem != "" {
			r.fail(mismatch, i, v, element)
			r.miss.filter = &Diagnostic{Span: t.Span, Message: problem}
			return false, mismatch
		}
		if t.Or && passes {
			break
		}
		passes = passes || t.Or // the next alternative starts afresh
	}
	return passes, found
}

func (r *run) operand(o *operand, current value.Value) (value.Value, outcome) {
	if o.path == nil {
		return o.literal, found
	}
	r.steps += len(o.path.Steps) / 4
	if o.path.Root == parser.Input {
		current = r.document
	}
	v, result := lookup(o.path.Steps, current, member)
	if !v.IsKnown() { // if the lookup failed, v is the value at which it did
		if result == found {
			r.requires(v.RequireAll())
		} else {
			r.requires(v.RequireStructure())
		}
	}
	return v, result
}

// holds evaluates one term, or says why that fails.
func (r *run) holds(t *term, current value.Value) (_ bool, problem string) {
	const badStep = "a path in this test takes an index of something that is not an array, or steps past a list of keys"
	if t.Op == "" {
		v, result := lookup(t.left.path.Steps, current, member) // even from $: golden case "a presence test reads $ as @"
		if !r.requires(v.RequireStructure()) {
			return false, ""
		} else if result == mismatch {
			return false, badStep
		}
		return (result == found && v.Kind() != value.KindNull) != t.Not, ""
	}
	left, result := r.operand(&t.left, current)
	if t.right.numeric && t.pattern == nil && result == found && isComparableNumber(left) { // the commonest test
		if order := cmp.Compare(left.Float64(), t.right.number); order != 0 {
			return t.holds[order+1], ""
		}
	}
	var right value.Value
	if result.selects() {
		right, result = r.operand(&t.right, current)
	}
	switch {
	case r.stop != nil:
		return false, ""
	case result == mismatch:
		return false, badStep
	case result == notFound:
		return false, ""
	case t.pattern != nil:
		r.steps += left.Size() * (1 + t.pattern.instructions/8) / 4
		return left.Kind() != value.KindNull && r.spend(0) && t.pattern.MatchString(java.Respell(left).Text()), ""
	}
	order, ordered, problem := r.compare(t, left, right)
	return ordered && t.holds[order+1], problem
}

// compare orders two values, if they can be ordered. The left one decides how.
func (r *run) compare(t *term, left, right value.Value) (order int, ordered bool, problem string) {
	if !left.Kind().IsContainer() && !right.Kind().IsContainer() {
		r.steps += (left.Size() + right.Size()) / 64
	}
	if leftNull, rightNull := isNullish(left), isNullish(right); leftNull || rightNull {
		ordering := t.holds[0] != t.holds[2]
		oneRealNull := (left.Kind() == value.KindNull) != (right.Kind() == value.KindNull)
		return compareBools(!leftNull, !rightNull), !ordering || !oneRealNull, ""
	}
	switch l, rk := left.Kind(), right.Kind(); {
	case l == value.KindString && rk == value.KindString:
		return java.Compare(left.Text(), right.Text()), true, ""
	case l == value.KindBool && (rk == value.KindBool || rk == value.KindString):
		return compareBools(left.Bool(), strings.EqualFold(right.Text(), "true")), true, ""
	case isComparableNumber(left) && (isComparableNumber(right) || rk == value.KindString):
		number, ok := t.right.number, t.right.numeric
		if rk == value.KindNumber {
			number, ok = right.Float64(), true
		} else if t.right.path != nil {
			number, ok = parseNumeral(right.Text())
		}
		if !ok {
			return 0, false, fmt.Sprintf("%s cannot be compared with %s", left.Describe(), right.Describe())
		}
		if order = cmp.Compare(left.Float64(), number); order == 0 && left.Text() != right.Text() {
			order, _ = value.CompareNumerals(java.Respell(left).Text(), java.Respell(right).Text())
		}
		return order, true, ""
	}
	return 0, false, ""
}

func isNullish(v value.Value) bool {
	return v.Kind() == value.KindNull || v.Kind() == value.KindString && v.Size() == len(`"null"`) && v.Text() == "null"
}

// isComparableNumber leaves out integers beyond 64 bits, which match nothing.
func isComparableNumber(v value.Value) bool {
	if v.Kind() != value.KindNumber || v.Size() < 19 {
		return v.Kind() == value.KindNumber
	}
	_, fits := v.Int64()
	return fits || !v.IsInteger()
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
