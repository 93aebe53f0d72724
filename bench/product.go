package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/sfnx/sfnx/bench/internal/workload"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
)

func runSection() section {
	var all []race
	for _, machine := range workload.Machines() {
		for _, payload := range []workload.Document{workload.Order(), workload.Large()} {
			all = append(all, race{machine.Name, payload.Name, func() ([]contender, error) {
				return runRoute(machine.Definition, payload.JSON())
			}})
		}
	}
	allocated := scoreColumn("Allocated", named(sfnx), func(s score) string { return formatBytes(s.Bytes) })
	return section{
		name:  "product",
		races: all,
		tables: []table{{
			title: "A run of 25,000 history events",
			note: text("`Machine.Run` on a loop of a Pass and a Choice, and on one with a mocked Task too. " +
				"The payload is an order of 1 KB or a large one of 200 KB, which the states leave alone but for a member or two."),
			columns: []column{sfnxColumn(), allocated, allocsColumn()},
		}},
	}
}

func runRoute(definitionJSON string, payload []byte) ([]contender, error) {
	definition, definitionErr := value.Parse([]byte(definitionJSON))
	outcomes, outcomesErr := value.Parse([]byte(workload.Mocks))
	input, inputErr := value.Parse(payload)
	machine, machineErr := workflow.Compile(definition, nil)
	mocks, mocksErr := workflow.ParseMocks(outcomes, "")
	if err := errors.Join(definitionErr, outcomesErr, inputErr, machineErr, mocksErr); err != nil {
		return nil, err
	}
	run := func() error {
		execution, err := machine.Run(context.Background(), workflow.Env{Input: input, Mocks: mocks})
		if err == nil && execution.HistoryEvents < workflow.MaxHistoryEvents-10 {
			return fmt.Errorf("the run has only %d history events", execution.HistoryEvents)
		}
		return err
	}
	return []contender{{name: sfnx, run: run, check: run}}, nil
}

func toolsSection(shop *workshop) section {
	all := []race{{"test", "built-in suite", func() ([]contender, error) { return testRoute(shop) }}}
	for _, files := range []int{100, 1000} {
		all = append(all, race{"check", fmt.Sprint(files, " files"), func() ([]contender, error) {
			return checkRoute(shop, files)
		}})
	}
	all = append(all,
		race{"check", "a repository of 10,000 files", func() ([]contender, error) { return repositoryRoute(shop) }},
		race{"replay", "25,000 events, 50 MB", func() ([]contender, error) {
			return commandRoute(shop, "replay", []byte(workload.Poller), workload.PollerHistory())
		}})
	for _, forks := range []int{20, 60} {
		all = append(all, race{"scaffold", fmt.Sprint(3*forks+1, " states"), func() ([]contender, error) {
			return commandRoute(shop, "scaffold", workload.Forks(forks))
		}})
	}
	return section{
		name:  "product",
		races: all,
		tables: []table{{
			title:   "Commands",
			note:    text("Wall time of the whole process. Each checked definition has seven states, and the repository has 300."),
			columns: []column{sfnxColumn()},
		}},
	}
}

func testRoute(shop *workshop) ([]contender, error) {
	binary, err := shop.sfnx()
	test := command{binary, "test", "--builtin"}
	return []contender{{name: sfnx, run: test.run, check: test.run}}, err
}

func checkRoute(shop *workshop, files int) ([]contender, error) {
	binary, err := shop.sfnx()
	if err != nil {
		return nil, err
	}
	var file string
	for n := range files {
		if file, err = shop.write(fmt.Sprintf("check-%d/%d.asl.json", files, n), workload.Definition(n)); err != nil {
			return nil, err
		}
	}
	check := command{binary, "check", filepath.Dir(file)}
	return []contender{{name: sfnx, run: check.run, check: func() error { return checkFound(check, files) }}}, nil
}

func repositoryRoute(shop *workshop) ([]contender, error) {
	binary, err := shop.sfnx()
	if err != nil {
		return nil, err
	}
	readme, err := shop.write("repository/README.md", nil)
	for name, text := range workload.Repository() {
		if err == nil {
			_, err = shop.write("repository/"+name, text)
		}
	}
	check := command{binary, "check", filepath.Dir(readme)}
	return []contender{{name: sfnx, run: check.run, check: func() error { return checkFound(check, workload.RepositoryMachines) }}}, err
}

// commandRoute runs a command on some files. It must exit with 0.
func commandRoute(shop *workshop, verb string, files ...[]byte) ([]contender, error) {
	binary, err := shop.sfnx()
	line := command{binary, verb}
	for i := 0; i < len(files) && err == nil; i++ {
		var file string
		file, err = shop.write(fmt.Sprintf("%s-%d-%d.json", verb, i, len(files[i])), files[i])
		line = append(line, file)
	}
	return []contender{{name: sfnx, run: line.run, check: line.run}}, err
}

// checkFound makes sure that sfnx check reads every definition.
func checkFound(check command, want int) error {
	output, err := append(check, "--json").output()
	if err != nil {
		return err
	}
	var report struct{ Machines int }
	if err := json.Unmarshal(output, &report); err != nil {
		return err
	}
	if report.Machines != want {
		return fmt.Errorf("check found %d definitions of %d", report.Machines, want)
	}
	return nil
}
