package history

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/value"
)

// An event's type is a subject and a verb, such as MapIteration and Started.
type (
	subject uint8
	verb    uint8
)

const (
	otherSubject subject = iota
	ofExecution
	ofState // of any type but the next two
	ofParallel
	ofMap
	ofIteration
	ofMapRun
	ofTask // also of a Lambda function or an activity
	ofEvaluation
)

const (
	otherVerb verb = iota
	entered
	exited
	scheduled
	started
	succeeded
	failed // also to be scheduled, started or submitted
	timedOut
	aborted
	redriven
)

// classify splits the type of an event.
func classify(name string) (s subject, v verb) {
	for i, suffix := range [...]string{entered: "Entered", exited: "Exited", scheduled: "Scheduled", started: "Started",
		succeeded: "Succeeded", failed: "Failed", timedOut: "TimedOut", aborted: "Aborted", redriven: "Redriven"} {
		if rest, ok := strings.CutSuffix(name, suffix); ok && suffix != "" {
			name, v = rest, verb(i)
			break
		}
	}
	switch name {
	case "Execution":
		s = ofExecution
	case "ParallelState":
		s = ofParallel
	case "MapState":
		s = ofMap
	case "MapIteration":
		s = ofIteration
	case "MapRun":
		s = ofMapRun
	case "Evaluation":
		s = ofEvaluation
	case "TaskState", "PassState", "ChoiceState", "WaitState", "SucceedState", "FailState":
		s = ofState
	case "Task", "TaskStart", "TaskSubmit", "LambdaFunction", "LambdaFunctionSchedule", "LambdaFunctionStart", "Activity", "ActivitySchedule":
		s = ofTask
	}
	return s, v
}

// An event is one entry of a history, in either of its forms.
type event struct {
	id, previous int
	subject      subject
	verb         verb
	time         time.Time
	execution    string // its ARN, in logs
	details

	// at is the seconds since the start. A fraction of a millisecond is added, so that
	// events which have the same time keep their order.
	at float64
}

// details are the members of an event's details that a replay needs. Payloads stay text
// until they are compared, since as values they would take several times the memory.
type details struct {
	Name  string `json:"name"`
	State string `json:"state"`
	Index int    `json:"index"`
	Items int    `json:"length"`

	Service  string `json:"resourceType"`
	Resource string `json:"resource"`

	Input      string            `json:"input"`
	Parameters string            `json:"parameters"`
	Output     string            `json:"output"`
	Assigned   map[string]string `json:"assignedVariables"`

	InputDetails    truncation `json:"inputDetails"`
	OutputDetails   truncation `json:"outputDetails"`
	AssignedDetails truncation `json:"assignedVariablesDetails"`

	Error *string `json:"error"`
	Cause *string `json:"cause"`

	Timeout      float64 `json:"timeoutInSeconds"`
	Heartbeat    float64 `json:"heartbeatInSeconds"`
	Role         string  `json:"roleArn"`
	RedriveCount int     `json:"redriveCount"`
}

type truncation struct {
	Truncated bool `json:"truncated"`
}

// payload returns the text of the event's input, parameters or output, or "".
func (e *event) payload() string { return e.Input + e.Parameters + e.Output }

// data returns the value of the event's payload, which is null if it has none.
func (e *event) data() (value.Value, error) { return e.parse(e.payload()) }

func (e *event) parse(text string) (value.Value, error) {
	if text == "" {
		return value.Value{}, nil
	}
	v, err := value.Limits{}.ParseString(text)
	if err != nil {
		err = &DataError{e.id, err}
	}
	return v, err
}

// A DataError says that a payload in a history is not JSON. A replay finds that out only when it gets there.
type DataError struct {
	Event int
	Err   error
}

func (e *DataError) Error() string {
	return fmt.Sprintf("the data of event %d is not JSON: %v", e.Event, e.Err)
}

// errorName returns the name of the event's error, or "".
func (e *event) errorName() string { return orEmpty(e.Error) }

func orEmpty(text *string) string {
	if text == nil {
		return ""
	}
	return *text
}

// blamed returns the id of the entry that the cause of a failure names, or 0.
func (e *event) blamed() int {
	rest, isAWS := strings.CutPrefix(orEmpty(e.Cause), "An error occurred while executing the state '")
	_, rest, _ = strings.Cut(rest, "' (entered at the event id #")
	digits, _, _ := strings.Cut(rest, ")")
	if id, err := strconv.Atoi(digits); isAWS && err == nil {
		return id
	}
	return 0
}

// refusedCall returns a scheduling for the call that a failure says could not be started, or nil.
// A history has no event for such a call, but the cause quotes its input.
func (e *event) refusedCall() *event {
	before, _, isRefused := strings.Cut(orEmpty(e.Cause), "' could not be used to start the Task")
	if !isRefused || e.blamed() == 0 {
		return nil
	}
	call := &event{id: e.id, subject: ofTask, verb: scheduled, at: e.at}
	if _, input, _ := strings.Cut(before, "). The Parameters '"); jsontext.Value(input).IsValid() {
		call.Parameters = input
	}
	return call
}

// parseTime reads a time as the AWS CLI, an SDK or CloudWatch Logs writes it.
func parseTime(text string) (time.Time, error) {
	const leastMillis, mostMillis = 1e11, 1e14 // as seconds, the first is in the year 5138
	if n, err := strconv.ParseFloat(text, 64); err == nil && 0 <= n && n < mostMillis {
		if n < leastMillis {
			n *= 1000
		}
		return time.UnixMilli(int64(math.Round(n))), nil
	}
	for _, zone := range []string{"Z07:00", "Z0700", "Z07", ""} { // a time without a zone is taken as UTC
		if t, err := time.Parse("2006-01-02T15:04:05"+zone, strings.Replace(text, " ", "T", 1)); err == nil {
			return t, nil
		}
	}
	return time.Time{}, errors.New("wanted a time in ISO 8601 or since 1970, but found " + display.Cut(text, 60))
}
