package render_test

import (
	"context"
	"os"

	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
)

func ExamplePrinter_Error() {
	input := value.Object().With("name", value.String("Ada"))
	e := explain.Evaluate(context.Background(), explain.Subject{Expr: "$.nmae"}, false, explain.Env{Input: input}, false)
	render.Printer{W: os.Stdout}.Error(e.Err)
	// Output:
	// error: 1:2: States.Runtime (States.ParameterPathFailure): $ has no key "nmae"
	//   $.nmae
	//    ^^^^^
	//   hint: did you mean "name"?
	//   hint: the keys are "name"
}
