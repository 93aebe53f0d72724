package main

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sfnx/sfnx/workflow/internal/services/table"
)

// SDK integrations take their names from the AWS SDK for Java 2, which has one
// casing rule for services and errors and another for members. All names are ASCII.

// wordBreaks put a space between the words of a name when applied in order.
var wordBreaks = []struct {
	find    *regexp.Regexp
	replace string
}{
	{regexp.MustCompile(`[^A-Za-z0-9]+`), " "},
	{regexp.MustCompile(`([^a-z]{2,})v([0-9]+)`), "$1 v$2 "},
	{regexp.MustCompile(`([^A-Z]{2,})V([0-9]+)`), "$1 V$2 "},
	{regexp.MustCompile(`([a-z])([A-Z][a-zA-Z0-9])`), "$1 $2"},
	{regexp.MustCompile(`([a-z])([A-Z][a-zA-Z0-9])`), "$1 $2"}, // again, since matches may overlap, as in aByName
	{regexp.MustCompile(`([A-Z]+)([A-Z][a-z])`), "$1 $2"},
	{regexp.MustCompile(`([0-9])([a-zA-Z])`), "$1 $2"},
}

// pascal is the rule for services and errors: DBInstanceCRC gives DbInstanceCrc.
func pascal(name string) string {
	for _, step := range wordBreaks {
		name = step.find.ReplaceAllString(name, step.replace)
	}
	words := strings.Fields(strings.ToLower(name))
	for i, word := range words {
		words[i] = capitalize(word)
	}
	return strings.Join(words, "")
}

// key is the rule for members, which changes only a leading acronym: DBInstanceCRC gives DbInstanceCRC.
func key(name string) string {
	letters := []rune(capitalize(name))
	for i := 1; i < len(letters) && unicode.IsUpper(letters[i]); i++ {
		if i+1 < len(letters) && unicode.IsLower(letters[i+1]) {
			break
		}
		letters[i] = unicode.ToLower(letters[i])
	}
	return string(letters)
}

func capitalize(name string) string { return withFirst(strings.ToUpper, name) }

func actionName(operation string) string { return withFirst(strings.ToLower, operation) }

func withFirst(change func(string) string, name string) string {
	n := min(1, len(name))
	return change(name[:n]) + name[n:]
}

func errorPrefix(serviceID string) string {
	name := strings.TrimPrefix(strings.TrimPrefix(pascal(serviceID), "Amazon"), "Aws")
	return strings.TrimSuffix(name, "Service")
}

func errorName(shape string) table.Name {
	stem := strings.TrimSuffix(strings.TrimSuffix(shape, "Exception"), "Fault")
	if stem == "" {
		stem = shape
	}
	return table.Name{Model: capitalize(stem), SDK: pascal(stem)}
}

// reserved are the words that cannot name a getter in Java: its keywords, and methods that every model has.
var reserved = strings.Fields(`
	abstract assert boolean break byte case catch char class const continue default do double else enum extends
	false final finally float for goto if implements import instanceof int interface long native new null package
	private protected public return short static strictfp super switch synchronized this throw throws transient
	true try void volatile while
	builder clone equals finalize getclass hashcode notify notifyall sdkfields tobuilder tostring wait`)

// renames are the members that the SDK names by hand, or that AWS is reported to spell both ways.
var renames = map[string]string{
	"DynamoDb.AttributeValue.BOOL":        "Bool",
	"DynamoDb.AttributeValue.NULL":        "Nul",
	"DynamoDb.AttributeValue.SS":          "Ss",
	"DynamoDb.AttributeValue.NS":          "Ns",
	"DynamoDb.AttributeValue.BS":          "Bs",
	"DynamoDbStreams.AttributeValue.BOOL": "Bool",
	"DynamoDbStreams.AttributeValue.NULL": "Nul",
	"DynamoDbStreams.AttributeValue.SS":   "Ss",
	"DynamoDbStreams.AttributeValue.NS":   "Ns",
	"DynamoDbStreams.AttributeValue.BS":   "Bs",
	"Ec2.Image.Public":                    "PublicLaunchPermissions",
	"Ec2.FpgaImage.Public":                "IsPublic",
}

// memberName spells a member of the structure PREFIX.SHAPE.
func memberName(structure, member string) table.Name {
	name := table.Name{Model: capitalize(member), SDK: key(member)}
	if renamed, ok := renames[structure+"."+member]; ok {
		name.SDK, name.Either = renamed, true
	} else if slices.Contains(reserved, strings.ToLower(member)) {
		name.SDK, name.Either = name.SDK+"Value", true
	}
	return name
}

// additions returns the strings that the SDK adds to the structure PREFIX.SHAPE.
// They can stand in for its required members.
func additions(structure string) []string {
	if structure == "S3.CopyObjectRequest" || structure == "S3.UploadPartCopyRequest" {
		return []string{"SourceBucket", "SourceKey", "SourceVersionId", "DestinationBucket", "DestinationKey"}
	}
	return nil
}
