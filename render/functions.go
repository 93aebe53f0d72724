package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
)

// Functions lists the built-in functions.
func (p Printer) Functions() {
	for _, f := range intrinsics.All() {
		p.Println(p.Paint(Function, f.Name) + strings.TrimPrefix(f.Signature(), f.Name))
		p.Wrapped("    ", 4, f.Doc)
	}
}

// FindFunction finds a function by its name in any case, with or without "States.".
func FindFunction(name string) (intrinsics.Func, error) {
	full := name
	if !strings.HasPrefix(strings.ToLower(name), "states.") {
		full = "States." + name
	}
	for _, f := range intrinsics.All() {
		if strings.EqualFold(f.Name, full) {
			return f, nil
		}
	}
	hint := cmp.Or(wording.Hint(full, intrinsics.Names()), "sfnx help functions lists them")
	return intrinsics.Func{}, fmt.Errorf("there is no command or function %s; %s", wording.Quote(name), hint)
}

// Types returns a function's parameters and result, with their types.
func Types(f *intrinsics.Func) string {
	parts := make([]string, len(f.Params))
	for i, param := range f.Params {
		parts[i] = param.Name + ": " + param.Type.String()
	}
	return strings.Join(parts, ", ") + " → " + f.Returns.String()
}

// Function writes a function's signature, limits and examples.
func (p Printer) Function(f *intrinsics.Func) {
	p.Println(p.Paint(Strong, f.Signature()))
	p.Wrapped("  ", 2, Types(f))
	p.Println("")
	p.Wrapped("", 0, f.Doc)
	for _, note := range f.Notes {
		p.Wrapped("- ", 2, note)
	}
	for _, example := range f.Examples {
		p.Println("")
		p.Println("  " + example.Expr)
		if example.Input != "" {
			p.Println("    on    " + example.Input)
		}
		p.Println("    gives " + p.Paint(Text, example.Want))
	}
}
