declare module "unbzip2-stream/lib/bzip2.js" {
  /** Gives the next `count` bits. Null moves on to the start of a byte. */
  type ReadBits = (count: number | null) => number;
  const bzip2: {
    /** Reads a stream's header, and gives its block size in units of 100 kB. */
    header(bits: ReadBits): number;
    /** Reads a block and gives the stream's checksum so far, or reads the end of the stream and gives null. */
    decompress(bits: ReadBits, put: (byte: number) => void, work: Int32Array, size: number, crc: number): number | null;
  };
  export default bzip2;
}
