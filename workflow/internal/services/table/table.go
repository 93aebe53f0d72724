// Package table is the stored form of AWS's service models, which the generator
// writes and package services reads.
//
// A table is a zip archive. Its comment names the source, and it has a text
// file for each service, whose comment is botocore's name for that service:
//
//	S3
//	structure Bucket! ACL/Acl MaxKeys:n Contents:[1
//	structure Key LastModified:t
//	operation listObjects 0 1 NoSuchBucket
//
// The first line is the service's error prefix. Structures and unions are
// numbered from 0, and list their members as NAME:TYPE, with ! after the name of
// a required one. An operation has its input, its output and its errors.
//
// A NAME is MODEL, MODEL/SDK or MODEL|SDK; see [Name]. A TYPE is the number of a
// structure, [TYPE for a list, {TYPE for a map, n for a number, b for a boolean,
// t for a timestamp, ? for any JSON, and nothing for a string.
package table

// A Service is what one of AWS's services offers.
type Service struct {
	Prefix     string // of its errors in an SDK integration; in small letters, its name in an ARN
	Folder     string // botocore's name for it
	Operations []Operation
}

// An Operation is one call of a service.
type Operation struct {
	Action        string
	Input, Output *Shape
	Errors        []Name // without the prefix and the word Exception
}

// A Name has the two spellings of a member or an error.
type Name struct {
	Model  string // the model's, with a capital first, which optimized integrations use
	SDK    string // that of SDK integrations
	Either bool   // both kinds of integration may take both
}

// A Kind is a sort of shape.
type Kind uint8

// The kinds.
const (
	Document Kind = iota
	Structure
	Map
	List
	String
	Number
	Boolean
	Timestamp
)

// A Shape is the type of a value. Only a structure can lead back to itself.
type Shape struct {
	Kind    Kind
	Element *Shape   // of a list or a map
	Members []Member // of a structure
	IsUnion bool
	Number  int // of a structure that was read from a table: its place in the service's file
}

// A Member is a key of a structure.
type Member struct {
	Name
	Shape    *Shape
	Required bool
}
