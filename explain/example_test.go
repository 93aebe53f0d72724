package explain_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/value"
)

func ExampleEvaluate() {
	const extensions, trace = false, true
	subject := explain.Subject{Expr: "States.MathAdd($.count, 1)"}
	env := explain.Env{Input: value.Object().With("count", value.Int(2))}
	e := explain.Evaluate(context.Background(), subject, extensions, env, trace)
	if e.Err != nil {
		log.Fatal(e.Err)
	}
	for _, part := range e.Parts {
		fmt.Println(part.Text(), "=", part.Value)
	}
	// Output:
	// $.count = 2
	// States.MathAdd($.count, 1) = 3
}
