package check

import (
	"slices"

	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// samples is what the user's examples say of the data that comes into a machine.
type samples struct {
	input   shape.Shape              // nil if there is no sample
	results map[string]*shape.Sample // by the name of the mock

	// inContext is set if $$.Execution.Input has the input's shape. It does not if a Choice state
	// reads it, since what such a test shows is not carried to the next state.
	inContext bool
}

func (o *Options) samples(d *asl.Definition) samples {
	given := samples{results: map[string]*shape.Sample{}}
	if sample := shape.SampleOf(o.Inputs...); sample != nil {
		const what = "the sample input"
		given.input = shape.Expect(shape.Outline{Of: what, Sample: sample}, shape.Origin{What: what})
		given.inContext = !slices.ContainsFunc(d.States, func(s *asl.State) bool { return s.Type == asl.Choice && len(s.ReadsOf("Execution", "Input")) > 0 })
	}
	for _, s := range d.States {
		for _, name := range []string{s.Name, s.Name + asl.ReaderSuffix} {
			if sample := shape.SampleOf(o.Mocks.Results(s, name)...); sample != nil {
				given.results[name] = sample
			}
		}
	}
	return given
}
