package load_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/load"
)

func ExampleOptions_Open() {
	machine, err := load.Options{}.Open("order.yaml", `StartAt: Price
States:
  Price: {Type: Pass, Result: {total: 5}, Next: Ship}
  Ship: {Type: Pass, InputPath: $.address, End: true}
`, nil)
	if err != nil {
		log.Fatal(err)
	}
	input := value.Object().With("address", value.String("1 Main Street"))
	_, err = machine.Run(context.Background(), workflow.Env{Input: input})
	for _, failure := range workflow.Errors(err) {
		fmt.Println("failed at", failure.File)
		fmt.Println("lost at", failure.Lost.File)
	}
	// Output:
	// failed at order.yaml:4:34
	// lost at order.yaml:3:3
}
