package workload

import (
	"fmt"
	"iter"
	"strings"
)

// RepositoryMachines is how many machines a [Repository] has.
const RepositoryMachines = 300

// Repository iterates over the names and texts of 10,000 files. Most are source code and
// other data. A third of its machines stand alone, a third are linked from SAM templates,
// and a third are Terraform's templates.
func Repository() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for n := range 100 {
			files := map[string][]byte{
				"alone.asl.json":        Definition(n),
				"sam/flow.asl.json":     Definition(n),
				"sam/template.yaml":     []byte(samTemplate),
				"infra/flow.json.tftpl": Definition(n),
				"infra/main.tf":         []byte(terraformRoot),
			}
			for i := len(files); i < 100; i++ {
				if i%5 == 0 {
					files[fmt.Sprintf("data/%d.json", i)] = Order().JSON()
				} else {
					files[fmt.Sprintf("src/%d.py", i)] = []byte(strings.Repeat("def handler(event, context):\n    return event\n\n", 150))
				}
			}
			for name, text := range files {
				if !yield(fmt.Sprintf("service-%d/%s", n, name), text) {
					return
				}
			}
		}
	}
}

const samTemplate = `Transform: AWS::Serverless-2016-10-31
Resources:
  Flow:
    Type: AWS::Serverless::StateMachine
    Properties:
      DefinitionUri: flow.asl.json
`

const terraformRoot = `resource "aws_sfn_state_machine" "flow" {
  name       = "flow"
  role_arn   = aws_iam_role.flow.arn
  definition = templatefile("${path.module}/flow.json.tftpl", {})
}
`
