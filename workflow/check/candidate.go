package check

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/source"
)

// A candidate is a file that may hold machines, and then its report.
type candidate struct {
	name     string
	folder   string // the operand in which it was found; "" if it is one itself
	expected bool   // it ought to hold a definition, so it is a finding if it does not
	text     string // is kept if it holds a machine
	app      string // the output folder of the CDK app that it stands for, if any
	Report
}

// isPassedOver reports whether there is nothing to say of the file, and it accounts for no other.
func (f *candidate) isPassedOver() bool {
	return f.Machines == 0 && len(f.Findings) == 0 && f.Err == nil && f.Unopened == nil && f.reads == nil
}

// examine fills in a file's report. One that is not expected to hold a machine is
// passed over unless it does, or is data that mentions one and cannot be read.
func (c *checker) examine(f *candidate) {
	if f.Unopened != nil {
		return
	}
	var err error
	if info, statErr := os.Stat(f.name); statErr == nil && info.Size() > 2*source.LargestFile { // too large even as UTF-16
		f.Report, err = c.examineHuge(f)
	} else {
		f.Report, err = c.examineText(f)
	}
	if err != nil {
		f.Unopened = []error{err}
	}
}

// examineText reads a file, and checks it if it is expected to hold a machine or turns out to.
func (c *checker) examineText(f *candidate) (Report, error) {
	text, err := textfile.Read(f.name)
	if err != nil {
		return Report{}, err
	}
	if at := machineInCDK(f.name, text); at != nil {
		return c.examineCDK(f, at), nil
	}
	data := f.isData(text)
	if (f.expected || data) && strings.Contains(text, "\x00") && mentionsMachine(withoutNULs(text)) {
		return c.unchecked(&diag.Place{Name: f.name}, diag.Unsupported, "the file mentions a state machine, but has NUL bytes", "save it as UTF-8"), nil
	}
	if !f.expected && !f.mayLeadToMachine(text, data) {
		return Report{}, nil
	}
	report := c.file(f.name, text)
	if f.expected || !report.stray && (report.Machines > 0 || data && mentionsMachine(text)) {
		f.text = text
		return report, nil
	}
	if source.IsTerraform(f.name) { // it may call a module that it switches off
		return Report{reads: report.reads}, nil
	}
	return Report{}, nil
}

// examineHuge reports a file that is too large to check, if it may hold a machine.
func (c *checker) examineHuge(f *candidate) (Report, error) {
	if !f.expected {
		if mentions, err := f.hugeMentionsMachine(); !mentions {
			return Report{}, err
		}
	}
	return c.unchecked(&diag.Place{Name: f.name}, diag.Limit, "the file is larger than the limit of "+wording.Bytes(source.LargestFile)+" for definitions"), nil
}

// mayLeadToMachine is a quick test of whether a file is worth parsing.
func (f *candidate) mayLeadToMachine(text string, data bool) bool {
	switch {
	case source.IsTerraform(f.name):
		return containsAny(text, "_state_machine", "module", "::StateMachine")
	case data:
		return containsAny(text, "::StateMachine", "StartAt", "States", "aws_sfn_state_machine", "stepFunctions", "${file(", "AWS::Include")
	}
	return strings.Contains(text, "::StateMachine") || strings.Contains(text, "StartAt") && strings.Contains(text, "States")
}

// isData reports whether a file is data by its name, or by how its text opens.
func (f *candidate) isData(text string) bool {
	return isStored(f.name) || definitionOpening().MatchString(text)
}

// hugeMentionsMachine searches a file of data in pieces.
func (f *candidate) hugeMentionsMachine() (_ bool, err error) {
	file, err := os.Open(f.name)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	const window, overlap = 1 << 20, 4 << 10
	text := bufio.NewReaderSize(textfile.NewReader(file), window)
	if head, _ := text.Peek(overlap); !f.isData(string(head)) {
		return false, nil
	}
	for {
		piece, err := text.Peek(window)
		switch {
		case mentionsMachine(withoutNULs(string(piece))):
			return true, nil
		case errors.Is(err, io.EOF):
			return false, nil
		case err != nil:
			return false, err
		}
		_, _ = text.Discard(window - overlap) // they are buffered
	}
}
