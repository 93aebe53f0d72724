package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/workflow"
)

// Functions lists the built-in functions of both languages.
func (p Printer) Functions() {
	for _, f := range intrinsics.All() {
		p.Println(p.Paint(Function, f.Name) + strings.TrimPrefix(f.Signature(), f.Name))
		p.Wrapped("    ", 4, f.Doc)
	}
	p.Println("")
	p.jsonataFunctions()
}

// Help explains the function of a name, in any case and with or without "States." or "$".
// A bare name that both languages have means the intrinsic. A name with a colon
// is that of a service integration, or of a service if it ends there.
func (p Printer) Help(name string) error {
	if strings.Index(name, ":") > 0 {
		return p.serviceHelp(name)
	}
	for _, f := range intrinsics.All() {
		if strings.EqualFold(f.Name, name) || strings.EqualFold(f.Name, "States."+name) {
			p.intrinsic(&f)
			return nil
		}
	}
	dollared := "$" + strings.TrimPrefix(name, "$")
	for _, known := range jsonata.Names() {
		if f, _ := jsonata.Lookup(known); strings.EqualFold(known, dollared) {
			p.jsonataFunction(&f)
			return nil
		}
	}
	var hint string
	switch _, err := workflow.ListIntegrations(name + ":"); {
	case err == nil:
		hint = "sfnx help " + name + ": lists that service's actions"
	case name == dollared:
		hint = wording.Hint(name, jsonata.Names())
	case strings.HasPrefix(strings.ToLower(name), "states."):
		hint = wording.Hint(name, intrinsics.Names())
	default:
		hint = cmp.Or(wording.Hint("States."+name, intrinsics.Names()), wording.Hint(dollared, jsonata.Names()))
	}
	return fmt.Errorf("there is no command or function %s; %s", wording.Quote(name), cmp.Or(hint, "sfnx help functions lists them"))
}

// Types returns a function's parameters and result, with their types.
func Types(f *intrinsics.Func) string {
	parts := make([]string, len(f.Params))
	for i, param := range f.Params {
		parts[i] = param.Name + ": " + param.Type.String()
	}
	return strings.Join(parts, ", ") + " → " + f.Returns.String()
}

// intrinsic writes a function's signature, limits, examples and JSONata form.
func (p Printer) intrinsic(f *intrinsics.Func) {
	p.Println(p.Paint(Strong, f.Signature()))
	p.Wrapped("  ", 2, Types(f))
	p.Println("")
	p.Wrapped("", 0, f.Doc)
	for _, note := range f.Notes {
		p.Wrapped("- ", 2, note)
	}
	for _, example := range f.Examples {
		p.example(example.Expr, example.Input, example.Want)
	}
	p.Println("")
	p.Println("In JSONata: " + p.Paint(Strong, f.JSONata.Form))
	for _, difference := range f.JSONata.Differences {
		p.Wrapped("- ", 2, difference)
	}
	twin := f.JSONataExample()
	p.example(twin.Expr, twin.Input, twin.Want)
}

func (p Printer) example(expr, input, want string) {
	p.Println("")
	p.Println("  " + expr)
	if input != "" {
		p.Println("    on    " + input)
	}
	p.Println("    gives " + p.Paint(Text, want))
}
