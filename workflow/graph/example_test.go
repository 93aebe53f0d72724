package graph_test

import (
	"fmt"
	"log"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/graph"
)

func ExampleDraw() {
	definition, err := value.Limits{}.ParseString(`{"StartAt": "Pause", "States": {
		"Pause": {"Type": "Wait", "Seconds": 5, "End": true}}}`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(graph.Draw(graph.Of(definition)))
	// Output:
	// flowchart TD
	//   %% Drawn by sfnx
	//   n1(("<b>Start</b>"))
	//   n2("<b>Pause</b><br>Wait")
	//   n3((("<b>End</b>")))
	//   n1 --> n2
	//   n2 --> n3
}
