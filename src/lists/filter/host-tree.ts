// Host names, with prefixes below each, in three arrays that all threads share. A look-up takes time linear in the URL,
// however many entries there are. Names lie in a hash table, and prefixes in radix trees whose edges lie in the same table.

/** A tree as plain data. Another thread gets a view of the arrays, and no copy. */
export interface TreeData {
  /** A random seed for each tree, so that nobody can prepare a list whose hashes collide. */
  readonly seed: number;
  /** A hash table with open addressing. Each slot is a hash and a node, and node 0 marks an empty slot. */
  slots: Int32Array;
  nodes: Int32Array;
  labels: Uint8Array | Uint16Array;
  nodeCount: number;
  labelsLength: number;
}

/** A name can have four separate sets of prefixes, called lanes. The caller decides what each lane means. */
export type Lane = 0 | 1 | 2 | 3;
const LANES = 4;

// The fields of a node. A name's label is the name, and that of any other node is a piece of a prefix.
/** The parent's node and lane as one number, or 0 for a name. */
const PARENT = 0;
const LABEL_START = 1;
const LABEL_LENGTH = 2;
/** The caller's value for a name, or for the prefix that ends at this node. It is 0 if there is none. */
const VALUE = 3;
/** A bit for each lane that has prefixes. */
const USED_LANES = 4;
/** The union of the sieves of its prefixes (path-sieve.ts). */
const SIEVE = 5;
const FIELDS = 6;
const DOT = 0x2e;

/**
 * A web page has `SharedArrayBuffer` only if it is cross-origin isolated. It needs none, since it runs on one thread.
 */
function bufferOf(bytes: number): ArrayBufferLike {
  return typeof SharedArrayBuffer === "undefined" ? new ArrayBuffer(bytes) : new SharedArrayBuffer(bytes);
}

function filled<T extends Int32Array | Uint8Array | Uint16Array>(array: T, content: ArrayLike<number>): T {
  array.set(content);
  return array;
}

function mix(hash: number, code: number): number {
  const product = Math.imul(hash ^ code, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function emptyData(): TreeData {
  return {
    seed: (Math.random() * 2 ** 32) | 0,
    slots: new Int32Array(bufferOf(4 * 2 * 16)),
    nodes: new Int32Array(bufferOf(4 * FIELDS * 16)),
    labels: new Uint8Array(bufferOf(256)),
    nodeCount: 1,
    labelsLength: 0,
  };
}

/** A host, or a parent domain of that host, that is in the tree. */
export interface Name {
  readonly node: number;
  /** Where the name starts in the host. It is 0 for the host itself. */
  readonly start: number;
}

export class HostTree {
  readonly data: TreeData;

  constructor(data = emptyData()) {
    this.data = data;
  }

  /** The node of a name, which is added if it is new. */
  addName(name: string): number {
    let hash = this.data.seed;
    for (let index = name.length - 1; index >= 0; index--) hash = mix(hash, name.charCodeAt(index));
    return this.#nameAt(hash, name, 0) || this.#link(hash, this.#addNode(0, this.#addLabel(name, 0), name.length));
  }

  valueAt(node: number): number {
    return this.#get(node, VALUE);
  }

  setValue(node: number, value: number): void {
    this.#set(node, VALUE, value);
  }

  sieveAt(name: number): number {
    return this.#get(name, SIEVE);
  }

  widenSieve(name: number, sieve: number): void {
    this.#set(name, SIEVE, this.sieveAt(name) | sieve);
  }

  /** Adds a prefix that is not empty, with a value above 0. It has no effect if an earlier prefix already covers it. */
  addPrefix(name: number, lane: Lane, prefix: string, value: number): void {
    this.#set(name, USED_LANES, this.#get(name, USED_LANES) | (1 << lane));
    let parent = name * LANES + lane;
    for (let at = 0; ; ) {
      const code = prefix.charCodeAt(at);
      const slot = this.#edgeSlot(parent, code);
      let node = this.data.slots[slot + 1] as number;
      if (node === 0) {
        node = this.#addNode(parent, this.#addLabel(prefix, at), prefix.length - at);
        this.setValue(this.#link(this.#edgeHash(parent, code), node), value);
        return;
      }
      const shared = this.#sharedLength(node, prefix, at);
      if (shared < this.#get(node, LABEL_LENGTH)) node = this.#split(slot, node, shared);
      at += shared;
      if (this.valueAt(node) === 0 && at === prefix.length) this.setValue(node, value);
      if (this.valueAt(node) !== 0) return;
      parent = node * LANES;
    }
  }

  /** The names in the tree that are this host or one of its parent domains, shortest first. */
  namesOf(host: string): Name[] {
    const names: Name[] = [];
    // A name is hashed from its end, so that one pass gives the hashes of all parents.
    let hash = this.data.seed;
    for (let start = host.length; start >= 0; start--) {
      const code = start === 0 ? DOT : host.charCodeAt(start - 1);
      const node = code === DOT ? this.#nameAt(hash, host, start) : 0;
      if (node !== 0) names.push({ node, start });
      hash = mix(hash, code);
    }
    return names;
  }

  hasPrefixes(name: number, lane: Lane): boolean {
    return (this.#get(name, USED_LANES) & (1 << lane)) !== 0;
  }

  /** The value of the shortest prefix that stands in a text at `start`, or 0. */
  prefixAt(name: number, lane: Lane, text: string, start = 0): number {
    if (!this.hasPrefixes(name, lane)) return 0;
    let parent = name * LANES + lane;
    for (let at = start; at < text.length; ) {
      const node = this.data.slots[this.#edgeSlot(parent, text.charCodeAt(at)) + 1] as number;
      const length = this.#get(node, LABEL_LENGTH);
      if (node === 0 || this.#sharedLength(node, text, at) < length) return 0;
      if (this.valueAt(node) !== 0) return this.valueAt(node);
      at += length;
      parent = node * LANES;
    }
    return 0;
  }

  #get(node: number, field: number): number {
    return this.data.nodes[node * FIELDS + field] as number;
  }

  #set(node: number, field: number, value: number): void {
    this.data.nodes[node * FIELDS + field] = value;
  }

  #firstCodeOf(node: number): number {
    return this.data.labels[this.#get(node, LABEL_START)] as number;
  }

  /** How much of a node's label stands in a text at `start`. */
  #sharedLength(node: number, text: string, start: number): number {
    const { labels } = this.data;
    const from = this.#get(node, LABEL_START);
    const most = Math.min(this.#get(node, LABEL_LENGTH), text.length - start);
    let length = 0;
    while (length < most && labels[from + length] === text.charCodeAt(start + length)) length++;
    return length;
  }

  /** The node of the name that is the rest of a host from `start`, or 0. */
  #nameAt(hash: number, host: string, start: number): number {
    const { slots } = this.data;
    const mask = slots.length - 1;
    const length = host.length - start;
    for (let slot = (hash << 1) & mask; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const node = slots[slot + 1] as number;
      if (slots[slot] !== hash || this.#get(node, PARENT) !== 0 || this.#get(node, LABEL_LENGTH) !== length) continue;
      if (this.#sharedLength(node, host, start) === length) return node;
    }
    return 0;
  }

  #edgeHash(parent: number, code: number): number {
    return mix(mix(this.data.seed, parent), code);
  }

  /** The slot of the child whose label starts with this character, or an empty slot if there is no such child. */
  #edgeSlot(parent: number, code: number): number {
    const { slots } = this.data;
    const mask = slots.length - 1;
    const hash = this.#edgeHash(parent, code);
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const node = slots[slot + 1] as number;
      if (node === 0) return slot;
      if (slots[slot] === hash && this.#get(node, PARENT) === parent && this.#firstCodeOf(node) === code) return slot;
    }
  }

  /**
   * Splits a node's label after `length` characters. A new node takes the first piece and the slot, and is returned.
   */
  #split(slot: number, node: number, length: number): number {
    const start = this.#get(node, LABEL_START);
    const upper = this.#addNode(this.#get(node, PARENT), start, length);
    this.data.slots[slot + 1] = upper;
    this.#set(node, PARENT, upper * LANES);
    this.#set(node, LABEL_START, start + length);
    this.#set(node, LABEL_LENGTH, this.#get(node, LABEL_LENGTH) - length);
    this.#link(this.#edgeHash(upper * LANES, this.#firstCodeOf(node)), node);
    return upper;
  }

  #addNode(parent: number, labelStart: number, labelLength: number): number {
    const { data } = this;
    const node = data.nodeCount++;
    if (data.nodeCount * FIELDS > data.nodes.length)
      data.nodes = filled(new Int32Array(bufferOf(2 * data.nodes.byteLength)), data.nodes);
    this.#set(node, PARENT, parent);
    this.#set(node, LABEL_START, labelStart);
    this.#set(node, LABEL_LENGTH, labelLength);
    return node;
  }

  /** Stores a text from the index `from` on, and returns its offset in `labels`. */
  #addLabel(text: string, from: number): number {
    const { data } = this;
    const start = data.labelsLength;
    data.labelsLength += text.length - from;
    if (data.labelsLength > data.labels.length) this.#moveLabels(data.labels.BYTES_PER_ELEMENT);
    for (let index = from, to = start; index < text.length; index++, to++) {
      const code = text.charCodeAt(index);
      // Only an identifier that has no form as a URI keeps such a character.
      if (code > 0xff && data.labels.BYTES_PER_ELEMENT === 1) this.#moveLabels(2);
      data.labels[to] = code;
    }
    return start;
  }

  #moveLabels(width: number): void {
    const { data } = this;
    const buffer = bufferOf(width * Math.max(2 * data.labelsLength, data.labels.length));
    data.labels = filled(width === 1 ? new Uint8Array(buffer) : new Uint16Array(buffer), data.labels);
  }

  /** Gives a node a slot. At most half of the slots are used, since most look-ups find nothing and must end soon. */
  #link(hash: number, node: number): number {
    const { data } = this;
    const old = data.slots;
    if (4 * data.nodeCount > old.length) {
      data.slots = new Int32Array(bufferOf(2 * old.byteLength));
      for (let slot = 0; slot < old.length; slot += 2)
        if (old[slot + 1] !== 0) place(data.slots, old[slot] as number, old[slot + 1] as number);
    }
    place(data.slots, hash, node);
    return node;
  }
}

function place(slots: Int32Array, hash: number, node: number): void {
  const mask = slots.length - 1;
  let slot = (hash << 1) & mask;
  while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
  slots[slot] = hash;
  slots[slot + 1] = node;
}
