package render

import (
	"strings"

	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/jsonata/syntax"
)

// jsonataFunctions lists the names of JSONata's functions, by topic.
func (p Printer) jsonataFunctions() {
	for _, topic := range jsonata.Topics() {
		names := make([]string, len(topic.Funcs))
		for i, f := range topic.Funcs {
			names[i] = f.Name
		}
		p.Println(p.Paint(Strong, "JSONata: "+topic.Name))
		p.Wrapped("    ", 4, strings.Join(names, " "))
	}
}

// jsonataTypes returns the types of a JSONata function's parameters and result.
func jsonataTypes(f *jsonata.Func) string {
	name := func(t syntax.Type) string {
		if t == syntax.Any || t == syntax.JSON {
			return "any"
		}
		return strings.NewReplacer(", ", "|", " or ", "|").Replace(t.String())
	}
	signature := f.Types()
	parts := make([]string, len(signature.Params))
	for i, param := range signature.Params {
		parts[i] = name(param.Type)
		if param.Elements != 0 {
			parts[i] += " of " + name(param.Elements)
		}
	}
	return "(" + strings.Join(parts, ", ") + ") → " + name(signature.Result)
}

// jsonataDoc says what a JSONata function does, and whether it is AWS's own.
func jsonataDoc(f *jsonata.Func) string {
	if f.AWSOnly {
		return f.Doc + " Only Step Functions has it."
	}
	return f.Doc
}

func (p Printer) jsonataFunction(f *jsonata.Func) {
	p.Println(p.Paint(Strong, f.Usage()))
	p.Wrapped("  ", 2, jsonataTypes(f))
	p.Println("")
	p.Wrapped("", 0, jsonataDoc(f))
	p.example("{% "+f.Example.Expr+" %}", "", f.Example.Want)
}
