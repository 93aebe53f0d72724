package check

import (
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// samples is what the user's examples say of the data that comes into a machine.
type samples struct {
	input   shape.Shape              // nil if there is no sample
	results map[string]*shape.Sample // by the name of the mock
}

func (o *Options) samples(d *asl.Definition) samples {
	given := samples{results: map[string]*shape.Sample{}}
	if sample := shape.SampleOf(o.Inputs...); sample != nil {
		const what = "the sample input"
		given.input = shape.Expect(shape.Outline{Of: what, Sample: sample}, shape.Origin{What: what})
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
