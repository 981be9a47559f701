// Every word that a decoder has kept at some step, linked to the word before it.

export interface Word {
  text: string;
  parent?: Word;
  children: Map<number, Word>;
  isEnd: boolean;
}

/** The words of the given beams, back to the root. */
export function ancestry(tips: Word[]): Set<Word> {
  const words = new Set<Word>();
  for (const tip of tips) {
    for (let word: Word | undefined = tip; word; word = word.parent) words.add(word);
  }
  return words;
}

export class Tree {
  readonly root: Word;
  /** The last word of each beam that is still kept. */
  tips: Word[] = [];
  best?: Word;

  constructor(
    start: string,
    private readonly vocabulary: string[],
    private readonly endToken: number,
  ) {
    this.root = { text: start, children: new Map(), isEnd: false };
  }

  /** Takes one step. Only beam search has `parentIds`, and it ranks its rows best first. */
  grow(ids: number[], parentIds?: number[]): void {
    const before = this.tips;
    this.tips = ids.map((id, row) =>
      this.#follow(before[parentIds?.[row] ?? row] ?? this.root, id),
    );
    this.best = parentIds && this.tips[0];
  }

  /** The model never sees the last step's choices, so they come from the results, best first. */
  finish(sequences: number[][]): void {
    this.tips = sequences.map((ids) => ids.reduce((word, id) => this.#follow(word, id), this.root));
    this.best = this.tips[0];
  }

  /** The words of each step, in their parents' order, so that no links cross. */
  columns(): Word[][] {
    const columns = [];
    let column = [this.root];
    while (column.length > 0) {
      columns.push(column);
      column = column.flatMap((word) => [...word.children.values()]);
    }
    return columns;
  }

  #follow(parent: Word, id: number): Word {
    if (parent.isEnd) return parent;
    const word = parent.children.get(id) ?? {
      text: this.vocabulary[id],
      parent,
      children: new Map(),
      isEnd: id === this.endToken,
    };
    parent.children.set(id, word);
    return word;
  }
}
