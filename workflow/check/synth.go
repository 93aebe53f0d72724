package check

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/value"
)

// cdkMachine matches the making of a state machine in each of CDK's languages.
var cdkMachine = lazy.Regexp(`\b(New)?(Cfn)?StateMachine(\(|\.Builder\b)`)

// machineInCDK returns where a program makes a state machine with CDK, or nil.
func machineInCDK(name, text string) *diag.Place {
	isProgram := slices.Contains([]string{".ts", ".mts", ".js", ".mjs", ".py", ".java", ".kt", ".cs", ".go"}, filepath.Ext(name))
	if !isProgram || !strings.Contains(text, "StateMachine") || !containsAny(text, "aws-cdk", "aws_cdk", "awscdk", "Amazon.CDK") {
		return nil
	}
	at := cdkMachine().FindStringIndex(text)
	if at == nil {
		return nil
	}
	return &diag.Place{Name: name, Text: text, Span: diag.Span{Start: at[0], End: at[0]}}
}

// examineCDK reports a program that makes a machine, if it is named, or if its app has
// not been synthesized. All the programs of one app have its output folder in common.
func (c *checker) examineCDK(f *candidate, at *diag.Place) Report {
	output, inApp := c.cdkOutput(f.name)
	names, _ := c.Files.ReadDir(output) // an error means that there are none
	synthesized := inApp && slices.ContainsFunc(names, func(name string) bool { return name == "manifest.json" || isSynthesized(name) })
	if !f.expected && (synthesized || !inApp) {
		return Report{}
	}
	if !f.expected {
		f.app = output
	}
	return c.unchecked(at, diag.Unsupported, "this is CDK source, which sfnx does not run", "run `cdk synth`, then check "+output)
}

// cdkOutput returns the folder that cdk synth writes for the app that a file is in.
func (c *checker) cdkOutput(name string) (folder string, inApp bool) {
	for folder = filepath.Dir(name); ; folder = filepath.Join(folder, "..") {
		if text, err := c.Files.ReadFile(filepath.Join(folder, "cdk.json")); err == nil {
			settings, _ := value.Limits{}.ParseString(text) // if it is broken, the default holds
			output, _ := settings.Get("output")
			if output.Kind() == value.KindString {
				return filepath.Join(folder, cmp.Or(output.Text(), "cdk.out")), true
			}
			return filepath.Join(folder, "cdk.out"), true
		}
		if absolute, err := filepath.Abs(folder); err != nil || absolute == filepath.Dir(absolute) {
			return "cdk.out", false
		}
	}
}

func isSynthesized(name string) bool { return strings.HasSuffix(name, ".template.json") }

func isAsset(name string) bool { return strings.HasPrefix(filepath.Base(name), "asset.") }

// isCDKCopy reports whether a file or folder in CDK's output only repeats what its templates
// have or link to. Assets of earlier runs stay there too.
func isCDKCopy(name string) bool {
	if !isAsset(name) && filepath.Base(name) != "tree.json" {
		return false
	}
	folder := filepath.Dir(name)
	marker, err := os.Stat(filepath.Join(folder, "cdk.out")) // a file that gives the output's version
	return err == nil && !marker.IsDir() || filepath.Base(realPath(folder)) == "cdk.out"
}

// traceAssets takes each asset that a template links to for the file of which it is a copy.
func (c *checker) traceAssets(files []*candidate) {
	originals := map[string]string{} // names by text
	for _, f := range slices.Backward(files) {
		originals[f.text] = f.name
	}
	delete(originals, "")
	for _, f := range files {
		for i, asset := range f.reads {
			if !isAsset(asset) {
				continue
			}
			text, _ := c.Files.ReadFile(asset) // on an error it is "", and has no original
			if original, ok := originals[text]; ok {
				f.reads[i] = original
				for _, finding := range f.Findings {
					if finding.File.Name == asset {
						finding.File.Name = original
					}
				}
			}
		}
	}
}
