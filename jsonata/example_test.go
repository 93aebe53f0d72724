package jsonata_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/value"
)

func ExampleProgram_EvalJSON() {
	total, err := jsonata.Compile(`{% $sum($states.input.items.(price * qty)) %}`, nil)
	if err != nil {
		log.Fatal(err)
	}
	out, err := total.EvalJSON(context.Background(), []byte(`{"items": [{"price": 2.5, "qty": 2}, {"price": 4, "qty": 1}]}`), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(out))
	// Output: 9
}

func ExampleCompileTemplate() {
	template, err := value.Parse([]byte(`{"Key": "{% $prefix & '/' & $states.result.id %}", "Retries": 3}`))
	if err != nil {
		log.Fatal(err)
	}
	output, err := jsonata.CompileTemplate(template, &jsonata.Config{Field: "Output"})
	if err != nil {
		log.Fatal(err)
	}
	out, err := output.Eval(context.Background(), jsonata.Env{
		Result: new(value.Object(value.Member{Key: "id", Value: value.Int(7)})),
		Vars:   value.Object(value.Member{Key: "prefix", Value: value.String("orders")}),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(out)
	// Output: {"Key":"orders/7","Retries":3}
}

// An expression that gives nothing fails, and the error blames the first step that selected nothing.
func Example_nothing() {
	name, err := jsonata.Compile(`$states.input.custmer.name`, nil)
	if err != nil {
		log.Fatal(err)
	}
	_, err = name.EvalJSON(context.Background(), []byte(`{"customer": {"name": "Ada"}}`), nil)
	if e, ok := errors.AsType[*diag.Error](err); ok {
		fmt.Println(e.Name)
		fmt.Println(e.Cause)
		fmt.Println(e.Message)
	}
	// Output:
	// States.QueryEvaluationError
	// The JSONata expression '$states.input.custmer.name' returned nothing (undefined).
	// $states.input has no key "custmer"
}

func ExampleLookup() {
	if f, ok := jsonata.Lookup("$pad"); ok {
		fmt.Println(f.Usage())
	}
	// Output: $pad(text, width, [filler])
}
