# Prints the glTF whose export trains the ahead-of-time cache: a textured triangle, placed often
# enough that the JVM records which loops are hot. The nodes vary as those of real files do, since
# compiled code is thrown away when it first meets a case that the training lacked.
function put(json) { gsub(/'/, "\"", json); print json }

# A whole number, a short fraction, a float or a double, of either sign.
function number(kind, node,  value) {
  value = (rand() - 0.5) * 8 * sqrt(node)
  return sprintf(kind == 0 ? "%d" : kind == 1 ? "%.1f" : kind == 2 ? "%.7g" : "%.17g", value)
}

function members(node,  kind, text) {
  kind = int(rand() * 4)
  text = "'name':'node_" node substr("_with_a_longer_name", 1, int(node / 10) % 20) "','mesh':0"
  text = text ",'translation':[" number(kind, node) "," (node % 3 ? 0 : number(kind, node)) "," number(kind, node) "]"
  if (node % 5) text = text ",'rotation':[0," TURNS[1 + kind] "]"
  if (node % 7 == 0) text = text ",'scale':[1,1." node ",1]"
  return text
}

# The last node of each thousand is the parent of the others.
function is_group(node) { return node % 1000 == 0 }

BEGIN {
  # A project of so many nodes is stored as the largest are.
  if (!count) count = 60000
  srand(1)
  split("1,0,0 0.0,0,1.0 -0.7071068,0,0.7071068 0.7071067811865475,0,0.7071067811865476", TURNS)
  put("{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],")
  put("'buffers':[{'byteLength':66,'uri':'data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAIA/AAABAAIA'}],")
  put("'bufferViews':[{'buffer':0,'byteLength':36},{'buffer':0,'byteOffset':36,'byteLength':24},{'buffer':0,'byteOffset':60,'byteLength':6}],")
  put("'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3','min':[0,0,0],'max':[1,1,0]},")
  put("{'bufferView':1,'componentType':5126,'count':3,'type':'VEC2'},{'bufferView':2,'componentType':5123,'count':3,'type':'SCALAR'}],")
  put("'images':[{'uri':'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg=='}],")
  put("'samplers':[{'magFilter':9728}],'textures':[{'source':0,'sampler':0}],")
  put("'materials':[{'name':'paint','pbrMetallicRoughness':{'baseColorTexture':{'index':0},'metallicFactor':0}}],")
  put("'meshes':[{'name':'triangle','primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'indices':2,'material':0}]}],")
  put("'cameras':[{'type':'perspective','perspective':{'yfov':0.8,'znear':0.1}}],")
  put("'nodes':[{'camera':0,'translation':[6.123233995736766e-17,0,0],'extras':{'kind':'root'},'children':[")
  for (node = 1; node < count; node++) if (is_group(node) || node > count - count % 1000) put(node ",")
  put(count "]}")
  for (node = 1; node <= count; node++) {
    put(",{" members(node))
    if (is_group(node)) {
      put(",'children':[" node - 999)
      for (child = node - 998; child < node; child++) put("," child)
      put("]")
    }
    put("}")
  }
  put("]}")
}
