// The names and properties of nodes, and those of GPU instances, which are rows of a table: EXT_instance_features and
// EXT_structural_metadata, as far as Diorama writes them.
import * as THREE from 'three';
import { instanceAttribute } from './gltf.js';

/** A function from a row to its value, which is undefined where the row has none. */
async function readColumn(parser, { type, componentType, noData, extras }, column) {
  const values = await parser.getDependency('bufferView', column.values);
  if (type === 'BOOLEAN') return (row) => Boolean((new Uint8Array(values)[row >> 3] >> (row & 7)) & 1);
  const present = (value) => (value === noData ? undefined : value);
  if (type === 'SCALAR') return (row) => present(new (componentType === 'INT32' ? Int32Array : Float64Array)(values)[row]);
  const offsets = new Uint32Array(await parser.getDependency('bufferView', column.stringOffsets));
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  return (row) => {
    const text = present(decoder.decode(values.slice(offsets[row], offsets[row + 1])));
    return text && extras?.json ? JSON.parse(text) : text;
  };
}

/** A function from a row to its `name` and `properties`. */
async function readTable(parser, index) {
  const { schema, propertyTables } = parser.json.extensions.EXT_structural_metadata;
  const table = propertyTables[index];
  const columns = await Promise.all(Object.entries(table.properties).map(async ([id, column]) => {
    const declared = schema.classes[table.class].properties[id];
    return { id, key: declared.name, at: await readColumn(parser, declared, column) };
  }));
  const special = (id) => columns.find((column) => column.id === id)?.at ?? (() => undefined);
  return (row) => ({
    name: special('node_name')(row) ?? '',
    properties: {
      ...Object.fromEntries(columns.filter(({ key }) => key !== undefined).map(({ key, at }) => [key, at(row)]).filter(([, value]) => value !== undefined)),
      ...special('other_properties')(row),
    },
  });
}

function describeNode({ json, object }) {
  const properties = Object.entries(json.extras ?? {}).filter(([key]) => key !== 'diorama');
  return { name: json.name ?? '', properties: Object.fromEntries(properties), object };
}

export class Properties {
  #nodes = new Map();
  /** By instanced mesh: each instance's row, and how to read one. */
  #instances = new Map();

  static async load(parser, nodes) {
    const loaded = new Properties();
    const tables = [];
    for (const node of nodes) {
      loaded.#nodes.set(node.object, node);
      const features = node.json.extensions?.EXT_instance_features?.featureIds[0];
      if (parser.json.extensions?.EXT_structural_metadata?.schema?.id !== 'diorama' || !features) continue;
      const rows = await instanceAttribute(parser, node.json, `_FEATURE_ID_${features.attribute}`);
      const read = (tables[features.propertyTable] ??= await readTable(parser, features.propertyTable));
      node.meshes.forEach((mesh) => loaded.#instances.set(mesh, { rows, read, none: features.nullFeatureId }));
    }
    return loaded;
  }

  #describeInstance(object, instanceId) {
    const { rows, read, none } = this.#instances.get(object) ?? {};
    return rows && rows[instanceId] !== none ? [{ ...read(rows[instanceId]), object, instanceId }] : [];
  }

  /** What a ray has hit, and then each group around it: the `name`, the `properties`, the `object` and any `instanceId`. */
  at({ object, instanceId, face }) {
    const found = this.#describeInstance(object, instanceId);
    const picture = face && object.userData.diorama?.pictures?.[object.geometry.attributes._picture.getX(face.a)];
    if (picture) found.push({ name: picture.node, properties: picture.properties ?? {}, object });
    for (let above = object; above; above = above.parent) {
      if (this.#nodes.has(above)) found.push(describeNode(this.#nodes.get(above)));
    }
    return found;
  }

  /** Every node and every instance in the table that passes a test, described likewise and with its `position`. */
  filter(test) {
    // The parts of one instance share a row, and the first stands for them all.
    const seen = new Set();
    const instances = [...this.#instances].flatMap(([mesh, { rows }]) => rows.flatMap((row, i) => {
      if (seen.has(row)) return [];
      seen.add(row);
      return this.#describeInstance(mesh, i);
    }));
    return [...[...this.#nodes.values()].map(describeNode), ...instances].filter(test).map((found) => {
      const local = new THREE.Matrix4();
      if (found.instanceId !== undefined) found.object.getMatrixAt(found.instanceId, local);
      return { ...found, position: new THREE.Vector3().setFromMatrixPosition(local).applyMatrix4(found.object.matrixWorld) };
    });
  }
}
