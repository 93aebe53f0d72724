package main

import (
	"fmt"
	"regexp"

	"github.com/sfnx/sfnx/bench/internal/timing"
	"github.com/sfnx/sfnx/bench/internal/workload"
)

// A section is a list of races, and the tables that show their results.
type section struct {
	name   string // for -only; neighbours may share one
	races  []race
	usable func() error // if set, says why the section must be skipped
	tables []table
}

// A race is one row of a table. Its contenders are made only when it is run.
type race struct {
	workload, input string
	prepare         func() ([]contender, error)
}

// A contender is one way to do a race's job. The first is sfnx.
type contender struct {
	name, codec string
	run         func() error            // is timed
	check       func() error            // reports a wrong answer
	peak        func() (float64, error) // if set, measures a process's peak memory

	// cpu, if set, takes the place of run and measures CPU time. All of a race's contenders have it, or none.
	cpu func(timing.Plan) (timing.Cost, error)
}

// A result is a race that has been run.
type result struct {
	workload, input string
	scores          []score
}

// A score is what one contender achieved.
type score struct {
	name, codec string
	timing.Cost
	peak float64
}

// documentRaces returns a race for each document of each workload.
func documentRaces(workloads []workload.Workload, prepare func(workload.Workload, []byte) ([]contender, error)) []race {
	var all []race
	for _, w := range workloads {
		for _, document := range w.Documents {
			all = append(all, race{w.Name, document.Name, func() ([]contender, error) {
				return prepare(w, document.JSON())
			}})
		}
	}
	return all
}

// measure runs the races whose names match.
func (s section) measure(match *regexp.Regexp, plan timing.Plan) ([]result, error) {
	var results []result
	for _, r := range s.races {
		if !match.MatchString(r.String()) {
			continue
		}
		scores, err := r.measure(plan)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r, err)
		}
		results = append(results, result{r.workload, r.input, scores})
	}
	return results, nil
}

func (r race) String() string { return r.workload + "/" + r.input }

// qualify returns the contenders, provided that every answer is right.
func (r race) qualify() ([]contender, error) {
	contenders, err := r.prepare()
	if err != nil {
		return nil, err
	}
	for _, c := range contenders {
		if err := c.check(); err != nil {
			return nil, fmt.Errorf("%s: %w", c, err)
		}
	}
	return contenders, nil
}

func (r race) measure(plan timing.Plan) ([]score, error) {
	contenders, err := r.qualify()
	if err != nil {
		return nil, err
	}
	scores := make([]score, len(contenders))
	runs := make([]func() error, len(contenders))
	for i, c := range contenders {
		scores[i], runs[i] = score{name: c.name, codec: c.codec}, c.run
		if c.cpu != nil {
			if scores[i].Cost, err = c.cpu(plan); err != nil {
				return nil, fmt.Errorf("%s: %w", c, err)
			}
		}
		if c.peak != nil {
			if scores[i].peak, err = c.peak(); err != nil {
				return nil, fmt.Errorf("%s: %w", c, err)
			}
		}
	}
	if contenders[0].cpu != nil {
		return scores, nil
	}
	costs, err := plan.Compare(runs)
	for i, cost := range costs {
		scores[i].Cost = cost
	}
	return scores, err
}

func (c contender) String() string {
	if c.codec == "" {
		return c.name
	}
	return c.name + " behind " + c.codec
}
