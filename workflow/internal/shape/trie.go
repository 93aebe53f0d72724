package shape

// A Field is one key of an object. It is optional if a variant of it is Absent.
type Field struct {
	Key   string
	Shape Shape
}

// A trie holds an object's fields, placed by the bits of each key's hash. Setting
// a field copies only the nodes above it, so the thousandth state of a machine
// shares nearly all its keys with the state before, and a join can pass over what
// two routes share. Nil is empty.
type trie struct {
	kids    [2]*trie // of a branch
	leaf    *Field
	keyHash uint64 // of a leaf
	hash    uint64 // of everything in it
	keys    int
}

func newLeaf(f Field) *trie {
	keyHash := hashText(f.Key)
	return &trie{leaf: &f, keyHash: keyHash, keys: 1, hash: mix(keyHash, f.Shape.hash())}
}

func newBranch(left, right *trie) *trie {
	return &trie{kids: [2]*trie{left, right}, hash: left.sum() + right.sum(), keys: left.len() + right.len()}
}

func newTrie(fields []Field) *trie {
	leaves := make([]*trie, len(fields))
	for i, f := range fields {
		leaves[i] = newLeaf(f)
	}
	return gather(leaves, 0)
}

// gather makes a trie of leaves whose hashes agree below the given bit.
func gather(leaves []*trie, bit int) *trie {
	if len(leaves) == 0 {
		return nil
	}
	if len(leaves) == 1 || bit == 64 {
		return leaves[0]
	}
	zeros := 0
	for i, leaf := range leaves {
		if leaf.keyHash>>bit&1 == 0 {
			leaves[i], leaves[zeros] = leaves[zeros], leaf
			zeros++
		}
	}
	return newBranch(gather(leaves[:zeros], bit+1), gather(leaves[zeros:], bit+1))
}

// sum returns the hash of all the fields.
func (t *trie) sum() uint64 {
	if t == nil {
		return 0
	}
	return t.hash
}

func (t *trie) len() int {
	if t == nil {
		return 0
	}
	return t.keys
}

// split returns the parts of t whose hashes have 0 and 1 at a bit.
func (t *trie) split(bit int) (kids [2]*trie) {
	switch {
	case t == nil:
	case t.leaf != nil:
		kids[t.keyHash>>bit&1] = t
	default:
		kids = t.kids
	}
	return kids
}

func (t *trie) get(key string) (Shape, bool) {
	for hash := hashText(key); t != nil; t, hash = t.kids[hash&1], hash>>1 {
		if t.leaf != nil && t.leaf.Key == key {
			return t.leaf.Shape, true
		}
	}
	return nil, false
}

// with returns t with a leaf added, or in place of the one that has its key.
func (t *trie) with(leaf *trie, bit int) *trie {
	if t == nil || t.leaf != nil && t.keyHash == leaf.keyHash {
		return leaf
	}
	kids, side := t.split(bit), leaf.keyHash>>bit&1
	kids[side] = kids[side].with(leaf, bit+1)
	return newBranch(kids[0], kids[1])
}

func (t *trie) each(visit func(Field)) {
	switch {
	case t == nil:
	case t.leaf != nil:
		visit(*t.leaf)
	default:
		t.kids[0].each(visit)
		t.kids[1].each(visit)
	}
}
