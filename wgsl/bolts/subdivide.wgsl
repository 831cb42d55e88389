// Subdivides all bolts in one dispatch. A thread walks down the tree to a piece of 32 segments and finishes that alone,
// which needs no passes between levels and shares the walk among the 32.

import package::bolts::strand::{branchOf, halved, MAX_RANK, midpoint, partOf, Span, Strand, wholeOf};
import package::gpu::segments::{Segment, SegmentBatch, SEGMENTS_PER_INSTANCE};

struct Bolt {
  start: vec3f,
  key: u32,
  end: vec3f,
  depth: u32,
  u: vec3f,
  displacement: f32,
  v: vec3f,
  width: f32,
  color: vec3f,
  branchIntensity: f32,
  firstPiece: u32,
  firstSegment: u32,
  // Four bits each: how many children a strand has that are 1, 2, … ranks below it.
  forks: u32,
  phase: u32,
  // For ranks 1 to 4: the pieces and segments of a strand with all its descendants.
  treePieces: vec4u,
  treeSegments: vec4u,
  growth: f32,
  fadeIn: f32,
}

struct BoltList {
  boltCount: u32,
  pieceCount: u32,
  segmentCount: u32,
  origin: vec3i,
}

const PIECE_LEVELS = 5u;
// A piece is finished in runs of 8 segments, whose points stay in registers.
const RUN_LEVELS = 3u;

@group(0) @binding(0) var<uniform> list: BoltList;
@group(0) @binding(1) var<storage, read> bolts: array<Bolt>;
@group(0) @binding(2) var<storage, read_write> segments: array<Segment>;
@group(0) @binding(3) var<storage, read_write> batch: SegmentBatch;

fn boltOfPiece(piece: u32) -> u32 {
  var first = 0u;
  for (var count = list.boltCount; count > 1u; count -= count >> 1u) {
    let middle = first + (count >> 1u);
    first = select(first, middle, bolts[middle].firstPiece <= piece);
  }
  return first;
}

fn piecesOf(depth: u32) -> u32 {
  return 1u << (max(depth, PIECE_LEVELS) - PIECE_LEVELS);
}

struct Piece {
  strand: Strand,
  index: u32,
  firstSegment: u32,
}

// Strands are stored depth first: each one's own segments, then its children from the longest down.
fn findPiece(bolt: Bolt, indexInBolt: u32) -> Piece {
  let trunk = Strand(bolt.start, bolt.end, bolt.u, bolt.v, bolt.key, 0u, bolt.depth, bolt.displacement,
    vec3f(1.0, 1.0, 0.0), vec3f(0.8, 1.0, 1.0));
  var piece = Piece(trunk, indexInBolt, bolt.firstSegment);
  let lastDepth = max(bolt.depth, MAX_RANK) - MAX_RANK;
  while piece.index >= piecesOf(piece.strand.depth) {
    piece.index -= piecesOf(piece.strand.depth);
    piece.firstSegment += 1u << piece.strand.depth;
    var drop = 0u;
    var count = 0u;
    var child = 0u;
    while child == count && piece.strand.rank + drop < MAX_RANK {
      count = (bolt.forks >> (4u * drop)) & 15u;
      drop++;
      let rank = piece.strand.rank + drop;
      let pieces = select(bolt.treePieces[(rank - 1u) & 3u], piecesOf(lastDepth), rank == MAX_RANK);
      child = min(piece.index / pieces, count);
      piece.index -= child * pieces;
      piece.firstSegment += child * select(bolt.treeSegments[(rank - 1u) & 3u], 1u << lastDepth, rank == MAX_RANK);
    }
    piece.strand = branchOf(piece.strand, bolt.phase, drop, child, count);
  }
  return piece;
}

// A point of a strand as a segment stores it.
struct Knot {
  position: vec3f,
  width: f32,
  color: vec2u,
}

// Half floats for numbers that are not negative. Software adapters take ten times as long over pack2x16float.
fn packOpaque(color: vec3f) -> vec2u {
  let bits = (bitcast<vec3u>(clamp(color, vec3f(halved(15u)), vec3f(65504.0))) - vec3u(0x38000000u - 0x1000u)) >> vec3u(13u);
  return vec2u(bits.r | (bits.g << 16u), bits.b | 0x3c000000u);
}

fn knotAt(bolt: Bolt, strand: Strand, position: vec3f, along: f32) -> Knot {
  let look = mix(strand.startLook, strand.endLook, along);
  let grown = select(saturate((bolt.growth - look.z) * 64.0), 1.0, bolt.growth >= 1.0);
  let emerged = saturate((look.z + 1e-6) / (bolt.fadeIn + 1e-6));
  let brightness = look.y * look.y * emerged * emerged * emerged * select(bolt.branchIntensity, 1.0, strand.rank == 0u);
  return Knot(position, bolt.width * look.x * grown, packOpaque(bolt.color * brightness));
}

struct Pen {
  knot: Knot,
  along: f32,
  segment: u32,
  // A strand of fewer than 8 segments skips the points of a run whose numbers have one of these bits.
  skipped: u32,
}

fn lineTo(pen: ptr<function, Pen>, bolt: Bolt, strand: Strand, number: u32, position: vec3f) {
  if (number & (*pen).skipped) != 0u {
    return;
  }
  (*pen).along += halved(strand.depth);
  let start = (*pen).knot;
  let end = knotAt(bolt, strand, position, (*pen).along);
  segments[(*pen).segment] = Segment(start.position, start.width, end.position, end.width, start.color, end.color);
  (*pen).knot = end;
  (*pen).segment++;
}

fn finishRun(pen: ptr<function, Pen>, bolt: Bolt, strand: Strand, run: Span) {
  let half = midpoint(strand, bolt.phase, run.node, run.level, run.start, run.end);
  let early = midpoint(strand, bolt.phase, 2u * run.node, run.level + 1u, run.start, half);
  let late = midpoint(strand, bolt.phase, 2u * run.node + 1u, run.level + 1u, half, run.end);
  lineTo(pen, bolt, strand, 1u, midpoint(strand, bolt.phase, 4u * run.node, run.level + 2u, run.start, early));
  lineTo(pen, bolt, strand, 2u, early);
  lineTo(pen, bolt, strand, 3u, midpoint(strand, bolt.phase, 4u * run.node + 1u, run.level + 2u, early, half));
  lineTo(pen, bolt, strand, 4u, half);
  lineTo(pen, bolt, strand, 5u, midpoint(strand, bolt.phase, 4u * run.node + 2u, run.level + 2u, half, late));
  lineTo(pen, bolt, strand, 6u, late);
  lineTo(pen, bolt, strand, 7u, midpoint(strand, bolt.phase, 4u * run.node + 3u, run.level + 2u, late, run.end));
  lineTo(pen, bolt, strand, 8u, run.end);
}

@compute @workgroup_size(64)
fn subdivide(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x == 0u {
    let instances = (list.segmentCount + SEGMENTS_PER_INSTANCE - 1u) / SEGMENTS_PER_INSTANCE;
    batch = SegmentBatch(6u * SEGMENTS_PER_INSTANCE, instances, 0u, 0u, 0u, list.segmentCount, list.origin);
  }
  if thread.x >= list.pieceCount {
    return;
  }
  let bolt = bolts[boltOfPiece(thread.x)];
  let piece = findPiece(bolt, thread.x - bolt.firstPiece);
  let strand = piece.strand;
  let span = partOf(strand, bolt.phase, wholeOf(strand), max(strand.depth, PIECE_LEVELS) - PIECE_LEVELS, piece.index);
  let along = f32(piece.index) * halved(span.level);
  let skipped = 7u >> min(strand.depth, RUN_LEVELS);
  var pen = Pen(knotAt(bolt, strand, span.start, along), along, piece.firstSegment + (piece.index << PIECE_LEVELS), skipped);
  let runHalvings = clamp(strand.depth, RUN_LEVELS, PIECE_LEVELS) - RUN_LEVELS;
  let half = midpoint(strand, bolt.phase, span.node, span.level, span.start, span.end);
  let early = midpoint(strand, bolt.phase, 2u * span.node, span.level + 1u, span.start, half);
  let late = midpoint(strand, bolt.phase, 2u * span.node + 1u, span.level + 1u, half, span.end);
  // The ends of the 1, 2 or 4 runs, in a queue.
  var end = select(select(span.end, half, runHalvings == 1u), early, runHalvings == 2u);
  var second = select(span.end, half, runHalvings == 2u);
  var third = late;
  var node = span.node << runHalvings;
  loop {
    finishRun(&pen, bolt, strand, Span(pen.knot.position, end, node, span.level + runHalvings));
    continuing {
      end = second;
      second = third;
      third = span.end;
      node++;
      break if (node >> runHalvings) != span.node;
    }
  }
}
