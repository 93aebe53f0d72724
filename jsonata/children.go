package jsonata

// This file selects what a datum holds: by key, by * and by **.

// lookup selects a key of an object, or of each object in an array.
func (r *run) lookup(in datum, key string, m *miss) datum {
	d := in.get(key)
	if r.unknowns && (d.isNothing() || in.json.UnknownKey(key) != "") {
		r.needStructure(in)
	}
	if in.typ == arrayType && r.spend(in.len()) {
		var all []datum
		for _, item := range in.items() {
			all = r.extend(all, r.lookup(item, key, m))
		}
		d = r.sequence(all)
	}
	if d.isNothing() {
		return m.from(in)
	}
	return d
}

func wildcard(deep bool) func(*run, datum, *scope) datum {
	return func(r *run, in datum, _ *scope) datum {
		if deep {
			return r.sequence(r.descendants(nil, in))
		}
		var all []datum
		sawArray := false
		for _, child := range r.children(in) {
			all, sawArray = r.flatten(all, child), sawArray || child.typ == arrayType
		}
		if sawArray { // as in JSONata, the result is then an array, however short
			return r.array(all)
		}
		return r.sequence(all)
	}
}

// children returns the elements of an array, or the values of an object.
func (r *run) children(d datum) (all []datum) {
	r.needStructure(d)
	if d.typ == arrayType {
		return r.extend(nil, d)
	}
	all = make([]datum, 0, d.object().Len())
	for key, member := range d.members() {
		all = append(all, member)
		r.spend(1 + len(key)/bytesPerStep)
	}
	return all
}

// flatten appends d, or the elements of the arrays in it at any depth.
func (r *run) flatten(all []datum, d datum) []datum {
	r.needStructure(d)
	if d.typ != arrayType {
		return push(all, d)
	}
	for i := 0; i < d.len() && r.spend(1) && r.fits(len(all), mostItems); i++ {
		all = r.flatten(all, d.at(i))
	}
	return all
}

// descendants appends d and all that it holds, except the arrays themselves.
func (r *run) descendants(all []datum, d datum) []datum {
	if d.isNothing() || !r.spend(1) || !r.fits(len(all), mostItems) {
		return all
	}
	if d.typ != arrayType {
		all = push(all, d)
	}
	if d.overlay() != nil { // a transform can put an object inside itself
		if !r.descend() {
			return all
		}
		defer r.ascend()
	}
	for _, child := range r.children(d) {
		all = r.descendants(all, child)
	}
	return all
}
