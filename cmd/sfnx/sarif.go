package main

import (
	"net/url"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/workflow/check"
)

// This file writes findings as a log in the Static Analysis Results Interchange Format.

const sarifVersion = "2.1.0"

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations"`
	ColumnKind  string            `json:"columnKind"`
	Results     []sarifResult     `json:"results"`
}

type sarifDriver struct {
	Name    string      `json:"name"`
	Version string      `json:"version"`
	URI     string      `json:"informationUri"`
	Rules   []sarifRule `json:"rules"`
}

type sarifRule struct {
	ID       string    `json:"id"`
	Short    sarifText `json:"shortDescription"`
	Full     sarifText `json:"fullDescription"`
	Help     sarifText `json:"help"`
	HelpURI  string    `json:"helpUri"`
	Defaults struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifInvocation struct {
	Successful    bool          `json:"executionSuccessful"`
	Notifications []sarifResult `json:"toolExecutionNotifications,omitempty"`
}

// A sarifResult is a finding. With only a level and a message, it is a notification.
type sarifResult struct {
	Rule      string          `json:"ruleId,omitempty"`
	Level     string          `json:"level"`
	Message   sarifText       `json:"message"`
	Locations []sarifLocation `json:"locations,omitempty"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region region `json:"region,omitzero"`
	} `json:"physicalLocation"`
}

// A region is a range of a file. Its columns count runes, and EndColumn is past the end.
type region struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

// regionOf returns the zero region for a whole file or folder.
func regionOf(place *diag.Place) (r region) {
	if place.Text != "" {
		r.StartLine, r.StartColumn = place.Position()
		r.EndLine, r.EndColumn = diag.Position(place.Text, place.End)
	}
	return r
}

// sarifMessage keeps a text from holding a link or a placeholder, as SARIF's messages can.
func sarifMessage(text string) sarifText {
	return sarifText{strings.NewReplacer("](", `]\(`, "{", "{{", "}", "}}").Replace(text)}
}

func sarifTool() sarifDriver {
	const home = "https://github.com/sfnx/sfnx"
	driver := sarifDriver{Name: "sfnx", Version: version(), URI: home}
	for _, rule := range check.Rules() {
		name := string(rule.Name)
		summary, _, _ := strings.Cut(rule.Doc, ". ")
		r := sarifRule{ID: name, Short: sarifText{strings.TrimSuffix(summary, ".") + "."}, Full: sarifText{rule.Doc}, HelpURI: home + "/blob/main/docs/check.md#rules",
			Help: sarifText{rule.Doc + " To accept it, give --ignore " + name + ", or write sfnx:ignore " + name + " in the state's Comment."}}
		r.Defaults.Level = levelOf(rule.Kind)
		driver.Rules = append(driver.Rules, r)
	}
	return driver
}

func (a *app) sarifResult(f check.Finding) sarifResult {
	result := sarifResult{Rule: string(f.Code), Level: levelOf(f.Kind), Message: sarifMessage(string(f.Kind) + ": " + fullMessage(f))}
	if f.File.Name == stdinName {
		return result
	}
	uri := url.URL{Path: a.repositoryPath(f.File.Name)}
	if filepath.IsAbs(uri.Path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	var at sarifLocation
	at.Physical.Artifact.URI, at.Physical.Region = uri.String(), regionOf(f.File)
	result.Locations = []sarifLocation{at}
	return result
}

// writeSARIF writes the log of a check, with its findings and the errors of the files that it could not read.
func (a *app) writeSARIF(path string, findings []check.Finding, unread []error) error {
	invocation := sarifInvocation{Successful: len(unread) == 0}
	for _, err := range unread {
		invocation.Notifications = append(invocation.Notifications, sarifResult{Level: "error", Message: sarifMessage(display.Safe(err.Error()))})
	}
	run := sarifRun{Invocations: []sarifInvocation{invocation}, ColumnKind: "unicodeCodePoints"}
	run.Tool.Driver = sarifTool()
	for _, f := range findings {
		run.Results = append(run.Results, a.sarifResult(f))
	}
	log, err := json.Marshal(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", sarifVersion, []sarifRun{run}}, jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	return writeOutput(path, string(log)+"\n")
}

func sarifOutput() output {
	return output{"--sarif", "a SARIF log", "sfnx.sarif", func(text string) bool {
		var earlier sarifLog
		return json.Unmarshal([]byte(text), &earlier) == nil && earlier.Version == sarifVersion && earlier.Runs != nil
	}}
}
