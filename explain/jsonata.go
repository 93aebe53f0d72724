package explain

import (
	"errors"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/jsonata/syntax"
)

type jsonataProgram struct{ *jsonata.Program }

func compileJSONata(s Subject) (_ Program, err error) {
	var p jsonataProgram
	cfg := &jsonata.Config{Limits: s.Limits}
	if s.IsTemplate {
		p.Program, err = jsonata.CompileTemplate(s.Template, cfg)
	} else {
		p.Program, err = jsonata.Compile(s.Expr, cfg)
	}
	if p.Program == nil {
		return nil, err
	}
	return p, err
}

func (p jsonataProgram) Reads() (reads Reads) {
	p.Inspect(func(_ diag.Site, tree syntax.Expr) {
		if tree != nil {
			reads = append(reads, jsonataReads(tree)...)
		}
	})
	return reads
}

func jsonataReads(tree syntax.Expr) (reads Reads) {
	paths := map[syntax.Expr]*syntax.Path{} // by the node that starts each
	climbs := false                         // a path may go back up from its keys
	bound := syntax.Bound(tree)
	syntax.Inspect(tree, func(e syntax.Expr) bool {
		switch e := e.(type) {
		case *syntax.Parent:
			climbs = true
		case *syntax.Path:
			paths[e.Steps[0].Expr] = e
		case *syntax.Variable:
			if path := paths[e]; e.Name == "states" && path != nil {
				reads = append(reads, Read{Keys: leadingKeys(path), Span: path.Span})
			} else if e.Name == "states" {
				reads = append(reads, Read{Span: e.Span})
			} else if e.Name != "" {
				_, isFunction := jsonata.Lookup("$" + e.Name)
				reads = append(reads, Read{Variable: e.Name, Span: e.Span, Optional: isFunction || bound[e.Name]})
			}
		}
		return true
	})
	if climbs {
		reads = append(reads, Read{})
	}
	return reads
}

// leadingKeys returns the plain keys that follow a path's first step.
func leadingKeys(path *syntax.Path) (keys []string) {
	for i, step := range path.Steps {
		name, isName := step.Expr.(*syntax.Name)
		if step.Focus != nil || i > 0 && !isName { // after @, the path goes on from the step before
			break
		}
		if i > 0 {
			keys = append(keys, name.Key)
		}
		if len(step.Stages) > 0 {
			break
		}
	}
	return keys
}

// addUnsetHint says how to give $states.result or $states.errorOutput, if a failure is for lack of it.
func addUnsetHint(err error, env *Env) {
	failure, ok := errors.AsType[*diag.Error](err)
	if !ok || failure.Kind != diag.Fails {
		return
	}
	switch before := failure.Source[:failure.Span.End]; {
	case env.Result == nil && strings.HasSuffix(before, "$states.result"):
		failure.Hints = append(failure.Hints, "$states.result is not set; --result or :result gives it")
	case env.ErrorOutput == nil && strings.HasSuffix(before, "$states.errorOutput"):
		failure.Hints = append(failure.Hints, "$states.errorOutput is not set; --error-output or :error-output gives it")
	}
}

// addWrappingHint tells whoever wrote JSONata without {% %} to add them. It knows the
// language by a call of one of its functions, or by $states.
func addWrappingHint(s Subject, err error) {
	failures := diag.All[*diag.Error](err)
	if len(failures) == 0 || s.IsTemplate || strings.HasPrefix(s.Expr, "States.") {
		return
	}
	tree, refusal := syntax.Parse(s.Expr)
	if refusal != nil {
		return
	}
	if slices.ContainsFunc(jsonataReads(tree), func(r Read) bool {
		return r.Variable == "" && r.Span.End > 0 || r.Optional && strings.HasPrefix(s.Expr[r.Span.End:], "(")
	}) {
		failures[0].Hints = []string{"this looks like JSONata, which goes between {% and %}"}
	}
}
