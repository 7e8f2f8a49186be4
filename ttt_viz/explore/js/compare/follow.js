/** Where the second of two searches stands while the first one leads. */

import { nearest } from "../trace/reasons.js";

/** @import { Forest } from "../trace/forest.js" */
/** @import { Frame } from "../trace/frame.js" */
/** @import { TreeNode } from "../trace/node.js" */

/**
 * The round of a search that answers to a node's: that of the same depth, or else its last.
 * @param {Forest} forest
 * @param {TreeNode} node
 */
function rootFor(forest, node) {
  const { depth } = node.forest.rounds[node.round];
  return /** @type {TreeNode} */ (
    forest.roots.at(forest.rounds.findIndex((round) => round.depth === depth))
  );
}

/**
 * In lock-step: the follower's step at the leader's node, or the step that ruled that node out.
 * @param {Frame} lead
 * @param {Forest} forest
 */
export function onSamePath(lead, forest) {
  const root = rootFor(forest, lead.node);
  const node = nearest(lead.node, root);
  if (node.key !== lead.node.key || !node.visited.length) return node.first;
  if (lead.kind === "enter" || lead.kind === "skip") return node.first;
  if (lead.kind === "return" || lead.kind === "evaluate") return node.last;
  const child = nearest(lead.node.visited[lead.done - 1], root);
  if (!child.call) return child.first;
  const bothStop = lead.kind === "prune" && child.last + 3 === node.last;
  return child.last + (bothStop && node.visited.at(-1) === child ? 2 : 1);
}

/**
 * In a race: the follower's step when it has made as many visits as the leader.
 * @param {Frame} lead
 * @param {Forest} forest
 */
export function atSameCount(lead, forest) {
  const { visits } = lead.now;
  const end = forest.total.steps - 1;
  if (visits > forest.total.visits || lead.step === lead.forest.total.steps - 1) return end;
  const since = lead.step - lead.forest.find("visits", visits - 1).first;
  const beforeNext = visits < forest.total.visits ? forest.find("visits", visits).first - 1 : end;
  return Math.min(forest.find("visits", visits - 1).first + since, beforeNext);
}

/**
 * The leader's step at which the follower's cutoff shows.
 * @param {Frame} cutoff
 * @param {Forest} leader
 * @param {boolean} race
 */
export function showing(cutoff, leader, race) {
  if (race) {
    const { visits } = cutoff.now;
    return visits < leader.total.visits
      ? leader.find("visits", visits).first
      : leader.total.steps - 1;
  }
  const root = rootFor(leader, cutoff.node);
  return Math.min(...cutoff.skipped.slice(0, 1000).map((node) => nearest(node, root).first));
}
