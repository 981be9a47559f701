// What `import 'deckle'` gives in Node. This folder is a package of its own, so it needs the path.

export * from '../../dist/node.mjs';
