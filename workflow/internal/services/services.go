// Package services knows what each of Step Functions' service integrations
// takes, returns and throws.
//
// Start with [Find]. SDK integrations come from an embedded table, which the
// generate command makes from botocore's models. A service is unpacked when it
// is first asked for. Optimized integrations are listed in optimized.go, on top
// of that table. Everything here is safe for goroutines.
//
// AWS adds names faster than the table is refreshed, so a name that is merely
// absent from it is never more than suspect.
package services

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
)

// An Integration is what a Task's Resource names.
type Integration struct {
	Name string // as in the ARN, with its suffix
	SDK  bool

	Parameters *Type
	Insists    []string // the top-level parameters that AWS is on record as requiring

	Result       *Type  // nil if a callback gives it, or nothing is known of it
	Settled      bool   // the keys of Result are on record; otherwise it may have others
	Answer       string // the key of Result that holds the callee's own answer, if one does
	AnswerIsText bool   // that answer comes as JSON text

	ErrorPrefix string   // without its dot; "" if it is not known
	Errors      []string // as a catcher writes them

	service   *service // nil if there is no model
	ownErrors bool     // a function, a child or a callback may throw any name
}

const sdkPrefix = "aws-sdk:"

// A suffix says how a task waits.
type suffix string

const (
	request   suffix = ""
	job       suffix = ".sync"
	parsedJob suffix = ".sync:2"
	callback  suffix = ".waitForTaskToken"
)

// A resource is a name taken apart.
type resource struct {
	sdk             bool
	service, action string
	suffix          suffix
}

func parseResource(name string) (r resource) {
	if i := strings.IndexByte(name, '.'); i >= 0 {
		name, r.suffix = name[:i], suffix(name[i:])
	}
	name, r.sdk = strings.CutPrefix(name, sdkPrefix)
	r.service, r.action, _ = strings.Cut(name, ":")
	return r
}

// call returns SERVICE:ACTION.
func (r resource) call() string { return r.service + ":" + r.action }

func (r resource) String() string {
	if r.sdk {
		return sdkPrefix + r.call() + string(r.suffix)
	}
	return r.call() + string(r.suffix)
}

// Find returns the integration that follows "arn:PARTITION:states:::" in a
// Resource. For a name that is wrong or unknown it returns instead a diagnostic
// without a place: Refused if no newer table could make the name right, and
// otherwise Suspect.
func Find(name string) (*Integration, *diag.Diagnostic) {
	r := parseResource(name)
	if in := r.find(); in != nil {
		return in, nil
	}
	d := r.fault()
	if right, ok := r.nearest(); ok {
		d.Hints = append(d.Hints, "did you mean "+right.String()+"?")
	}
	return nil, &d
}

func (r resource) find() (in *Integration) {
	if r.sdk {
		in = r.findSDK()
	} else {
		in = r.findOptimized()
	}
	if in == nil {
		return nil
	}
	in.Name, in.SDK = r.String(), r.sdk
	if r.suffix == callback {
		in.Result, in.Settled = nil, false
		in.Answer, in.AnswerIsText = "", false
		in.ownErrors = true
	}
	return in
}

func (r resource) findSDK() *Integration {
	unpack := index().services[r.service]
	if unpack == nil || r.suffix != request && r.suffix != callback {
		return nil
	}
	s := unpack()
	op, ok := s.operation(r.action)
	if !ok {
		return nil
	}
	in := &Integration{Settled: true, ErrorPrefix: s.Prefix, service: s}
	in.Parameters, in.Result = s.signature(op, sdk)
	in.Errors = append(errorNames(s.Prefix, op, sdk), errorName(s.Prefix, s.Prefix)) // the last is for what the model leaves out
	switch r.call() {
	case "lambda:invoke":
		in.Answer, in.AnswerIsText = "Payload", true
	case "sfn:startSyncExecution":
		in.Answer, in.AnswerIsText = "Output", true
	}
	return in
}

// fault says what is wrong with a name that was not found.
func (r resource) fault() diag.Diagnostic {
	refused := func(message string) diag.Diagnostic { return diag.New(diag.Refused, diag.Resource, message) }
	unknown := func(what string) diag.Diagnostic {
		return diag.New(diag.Suspect, diag.Resource, "sfnx knows no "+what+"; its table is from "+Source())
	}
	c := index()
	unpack := c.services[r.service]
	switch {
	case !slices.Contains([]suffix{request, job, parsedJob, callback}, r.suffix):
		return refused("a Resource may end in .sync, .sync:2 or .waitForTaskToken, but not in " + wording.Quote(string(r.suffix)))
	case !r.sdk:
		if _, ok := optimizedCalls()[r.call()]; ok {
			return unknown(string(r.suffix) + " form of " + r.call())
		}
		return unknown("optimized integration " + wording.Quote(r.call()))
	case r.suffix == job, r.suffix == parsedJob:
		return refused("an aws-sdk integration cannot wait with " + string(r.suffix))
	case r.service != plain(r.service):
		return refused("an aws-sdk service has no capitals or hyphens in its name, but this is " + wording.Quote(r.service))
	case unpack == nil && c.aliases[r.service] != "":
		return refused("Step Functions calls the service " + wording.Quote(r.service) + " " + wording.Quote(c.aliases[r.service]))
	case r.action != "" && 'A' <= r.action[0] && r.action[0] <= 'Z':
		return refused("an action starts with a small letter, but this is " + wording.Quote(r.action))
	case unpack == nil:
		return unknown("service " + wording.Quote(r.service))
	}
	return unknown("action " + wording.Quote(r.action) + " of " + r.service)
}

// plain spells a service as an SDK integration would.
func plain(service string) string { return strings.ToLower(strings.ReplaceAll(service, "-", "")) }
