package explain

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/value"
)

// A Subject is an expression, or else a payload template, in either language.
type Subject struct {
	Expr       string
	Template   value.Value
	IsTemplate bool
	Limits     eval.Limits // a zero field means the language's default
}

// IsJSONata reports whether the subject is JSONata, and not JSONPath. An expression is if
// it starts with {% or $states. A template is if it has a {% %} string and no key that ends in .$.
func (s Subject) IsJSONata() bool {
	if s.IsTemplate {
		isExpression := func(v value.Value) bool { return v.Kind() == value.KindString && jsonata.IsExpression(v.Text()) }
		return holds(s.Template, isExpression) && !holds(s.Template, hasSuffixedKey)
	}
	rest, isStates := strings.CutPrefix(s.Expr, "$states")
	next, _ := utf8.DecodeRuneInString(rest)
	return strings.HasPrefix(s.Expr, "{%") || isStates && next != '_' && !unicode.IsLetter(next) && !unicode.IsDigit(next)
}

// holds reports whether v, or a value at any depth in it, passes a test.
func holds(v value.Value, test func(value.Value) bool) bool {
	for i := range v.Len() {
		if holds(v.Index(i), test) {
			return true
		}
	}
	return test(v)
}

func hasSuffixedKey(v value.Value) bool {
	for key := range v.Keys() {
		if strings.HasSuffix(key, ".$") {
			return true
		}
	}
	return false
}

func looksLikeJSONata(v value.Value) bool {
	return v.Kind() == value.KindString && jsonata.IsExpression(strings.TrimSpace(v.Text()))
}

// Compile compiles the subject in its language. The extensions are JSONPath's. After a
// refusal the program is nil, unless the subject is a template.
func (s Subject) Compile(extensions bool) (Program, error) {
	if s.IsJSONata() {
		return compileJSONata(s)
	}
	program, err := compileJSONPath(s, extensions)
	addWrappingHint(s, err)
	return program, err
}

// A Program is a compiled [Subject]. Its methods are those of eval.Program and jsonata.Program.
type Program interface {
	Eval(ctx context.Context, env Env) (value.Value, error)
	AppendJSON(ctx context.Context, dst, input []byte, env Env) ([]byte, error)
	Warnings() []diag.Diagnostic

	// Reads returns what the program may take from its Env.
	Reads() Reads
}

// An Env is what one evaluation reads. JSONPath ignores Result, ErrorOutput and Now.
type Env = jsonata.Env

// Reads is a list of the data that a program may read.
type Reads []Read

// A Read is a place in an [Env].
type Read struct {
	Variable string    // its name, or "" for one of the members of $states
	Keys     []string  // as from $states, so that $$.State is "context", "State"; none means all
	Span     diag.Span // of the path

	Optional bool // the variable need not be set: it is also a function, or bound in the expression
}

// Reach reports whether some read may take in the place that the keys lead to from $states.
func (reads Reads) Reach(keys ...string) bool {
	return slices.ContainsFunc(reads, func(r Read) bool {
		n := min(len(keys), len(r.Keys))
		return r.Variable == "" && slices.Equal(keys[:n], r.Keys[:n])
	})
}
