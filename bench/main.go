// Bench times sfnx beside other evaluators and prints the results as Markdown.
// It stops if any of them gives another answer than sfnx.
//
// Run it in its own folder, where it can build the commands that it compares:
//
//	go run .
//	go run . -only json,value -run filter/large -time 1s
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"github.com/sfnx/sfnx/bench/internal/timing"
)

// sections returns the parts of the report, in order.
func sections(shop *workshop) []section {
	return []section{
		jsonSection(), valueSection(), goSection(), compileSection(),
		untunedSection(), errorsSection(), syntaxSection(), jsonataSection(),
		streamSection(shop), longStreamSection(shop), startupSection(shop),
		runSection(), toolsSection(shop), completionSection(),
	}
}

type options struct {
	only    []string
	rows    *regexp.Regexp
	plan    timing.Plan
	profile string
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	opts, err := parseFlags()
	if err != nil {
		log.Print(err)
		os.Exit(2)
	}
	if err := run(opts); err != nil {
		log.Fatal(err)
	}
}

func parseFlags() (opts options, err error) {
	var names []string
	for _, s := range sections(nil) {
		names = append(names, s.name)
	}
	names = slices.Compact(names)

	only := flag.String("only", strings.Join(names, ","), "the `sections` to run")
	rows := flag.String("run", "", "run only the rows whose WORKLOAD/INPUT matches this `regexp`")
	flag.DurationVar(&opts.plan.Time, "time", 100*time.Millisecond, "the `time` spent on each figure")
	flag.IntVar(&opts.plan.Rounds, "rounds", 5, "share that time among `n` rounds, and keep the best")
	flag.StringVar(&opts.profile, "cpuprofile", "", "write a CPU profile to this `file`")
	flag.Parse()

	if flag.NArg() > 0 {
		return opts, fmt.Errorf("unexpected argument %q", flag.Arg(0))
	}
	if opts.plan.Rounds < 1 {
		return opts, errors.New("-rounds must be at least 1")
	}
	opts.only = strings.Split(*only, ",")
	for _, name := range opts.only {
		if !slices.Contains(names, name) {
			return opts, fmt.Errorf("no section %q; there are %s", name, strings.Join(names, ", "))
		}
	}
	opts.rows, err = regexp.Compile(*rows)
	return opts, err
}

func run(opts options) (err error) {
	if opts.profile != "" {
		stop, profileErr := startProfile(opts.profile)
		if profileErr != nil {
			return profileErr
		}
		defer func() { err = errors.Join(err, stop()) }()
	}
	dir, err := os.MkdirTemp("", "sfnx-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	fmt.Print(preamble(opts.plan))
	for _, s := range sections(&workshop{dir}) {
		if !slices.Contains(opts.only, s.name) {
			continue
		}
		if s.usable != nil {
			if err := s.usable(); err != nil {
				log.Printf("skipping %s: %v", s.name, err)
				continue
			}
		}
		results, err := s.measure(opts.rows, opts.plan)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		for _, t := range s.tables {
			fmt.Print(t.markdown(results))
		}
	}
	return nil
}

func startProfile(path string) (stop func() error, err error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return func() error {
		pprof.StopCPUProfile()
		return file.Close()
	}, nil
}
