// Writes docs/spec-reference.md from the field declarations. With --check it only compares.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const TARGET = join(ROOT, 'docs/spec-reference.md');
const SKELETON = ['game', 'id', 'spec_version', 'name', 'naming', 'invariant'];

/** @param {string[]} args */
const ashdeck = (...args) =>
  JSON.parse(execFileSync(process.env.ASHDECK ?? join(ROOT, 'target/debug/ashdeck'), args, { encoding: 'utf8' }));
const code = (/** @type {string} */ text) => `\`${text}\``;

/** @param {any} field */
function allowed(field) {
  if (field.enum) return field.enum.map(code).join(' ');
  if (field.type === 'integer') return `${field.minimum}..${field.maximum}`;
  if (field.type === 'array') return `${field.minItems}..${field.maxItems} items`;
  if (field.type === 'string') return `text, up to ${field.maxLength}`;
  return field.type === 'boolean' ? 'true, false' : 'text, or zh and en';
}

/**
 * @param {any} field
 * @param {string} path
 * @returns {string[]}
 */
function rows(field, path) {
  if (field.properties)
    return Object.entries(field.properties).flatMap(([key, inner]) => rows(inner, path ? `${path}.${key}` : key));
  const fallback = JSON.stringify(field.default);
  const cells = [
    code(path),
    fallback.length > 40 ? 'see `ashdeck spec`' : code(fallback),
    allowed(field),
    field.description,
  ];
  return [
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`,
    ...(field.items ? rows(field.items, `${path}.N`) : []),
  ];
}

/** @param {{ id: string, title: { zh: string, en: string } }} game */
function section({ id, title }) {
  const { properties } = ashdeck('spec', id, '--schema');
  const own = Object.fromEntries(Object.entries(properties).filter(([key]) => !SKELETON.includes(key)));
  const metrics = Object.keys(ashdeck('sweep', id, '--seeds', '1', '--format', 'json').rows[0].metrics);
  const naming = Object.entries(properties.naming.properties).map(([key, word]) => `${key} = ${code(word.default)}`);
  return `## ${id}: ${title.en} (${title.zh})

| Field | Default | Allowed | Meaning |
|---|---|---|---|
${rows({ properties: own }, '').join('\n')}

- Invariants: ${properties.invariant.default.map(code).join(' ')}
- Metrics: ${metrics.map(code).join(' ')}
- Digest: ${naming.join(', ')}
`;
}

const reference = `# Spec reference

Generated from the field declarations by \`node scripts/spec-reference.mjs\`. [Formats](formats.md#specs) describes the
parts that every spec shares. \`ashdeck spec GAME --schema --lang zh\` gives the descriptions in Chinese.

${ashdeck('list', '--json').map(section).join('\n')}`;

if (!process.argv.includes('--check')) writeFileSync(TARGET, reference);
else if (readFileSync(TARGET, 'utf8') !== reference)
  throw new Error('docs/spec-reference.md is out of date: run node scripts/spec-reference.mjs');
