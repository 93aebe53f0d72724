package explain

import (
	"context"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

type jsonPathProgram struct{ *eval.Program }

func compileJSONPath(s Subject, extensions bool) (_ Program, err error) {
	var p jsonPathProgram
	cfg := &eval.Config{Extensions: extensions, Limits: s.Limits}
	if s.IsTemplate {
		p.Program, err = eval.CompileTemplate(s.Template, cfg)
	} else {
		p.Program, err = eval.Compile(s.Expr, cfg)
	}
	if p.Program == nil {
		return nil, err
	}
	return p, err
}

func (p jsonPathProgram) Eval(ctx context.Context, env Env) (value.Value, error) {
	return p.Program.Eval(ctx, jsonPathEnv(&env))
}

func (p jsonPathProgram) AppendJSON(ctx context.Context, dst, input []byte, env Env) ([]byte, error) {
	return p.Program.AppendJSON(ctx, dst, input, jsonPathEnv(&env))
}

func jsonPathEnv(env *Env) eval.Env {
	converted := eval.Env{Input: env.Input, Context: env.Context, Vars: env.Vars, Rand: env.Rand, Warn: env.Warn, Steps: env.Steps}
	if trace := env.Trace; trace != nil {
		converted.Trace = func(e eval.Event) {
			trace(jsonata.Event{Site: e.Site, Span: e.Expr.Range(), Depth: e.Depth, Value: e.Value, Err: e.Err})
		}
	}
	return converted
}

func (p jsonPathProgram) Reads() (reads Reads) {
	p.Inspect(func(_ diag.Site, tree parser.Expr) { reads = append(reads, jsonPathReads(tree)...) })
	return reads
}

func jsonPathReads(tree parser.Expr) (reads Reads) {
	parser.Inspect(tree, func(node parser.Node) bool {
		path, ok := node.(*parser.Path)
		if !ok {
			return true
		}
		read := Read{Span: path.Span}
		switch path.Root {
		case parser.Variable:
			read.Variable = path.Name
		case parser.Input:
			read.Keys = []string{"input"}
		case parser.Context:
			read.Keys = []string{"context"}
		default: // it starts from a call's result or a filter's item
			return true
		}
		for _, step := range path.Steps {
			if step.Kind != parser.KeyStep || step.Descend {
				break
			}
			read.Keys = append(read.Keys, step.Key)
		}
		reads = append(reads, read)
		return true
	})
	return reads
}
