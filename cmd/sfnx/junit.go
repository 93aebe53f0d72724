package main

import (
	"encoding/xml"
	"strings"
)

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (s *junitSuite) add(name string, line int, failure string) {
	c := junitCase{Name: name, Class: s.Name, File: s.Name, Line: line}
	s.Tests++
	if failure != "" {
		headline, _, _ := strings.Cut(failure, "\n")
		c.Failure = &junitFailure{headline, failure}
		s.Failures++
	}
	s.Cases = append(s.Cases, c)
}

func writeJUnit(path string, files []*testedFile) error {
	var all junitSuites
	for _, f := range files {
		suite := junitSuite{Name: f.Name}
		if f.Err != nil {
			suite.add("(the file)", 0, f.Err.Error())
		}
		for _, r := range f.results {
			suite.add(r.Case.Name, r.Case.Line, r.Failure)
		}
		all.Tests += suite.Tests
		all.Failures += suite.Failures
		all.Suites = append(all.Suites, suite)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	return writeOutput(path, xml.Header+string(text)+"\n")
}

func junitOutput() output {
	return output{"--junit", "a JUnit report", "junit.xml", func(text string) bool {
		var root struct{ XMLName xml.Name }
		return xml.Unmarshal([]byte(text), &root) == nil && (root.XMLName.Local == "testsuites" || root.XMLName.Local == "testsuite")
	}}
}
