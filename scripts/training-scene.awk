# Prints the glTF whose export trains the ahead-of-time cache: a textured triangle, placed often
# enough that the JVM records which loops are hot.
function put(json) { gsub(/'/, "\"", json); print json }
BEGIN {
  if (!count) count = 20000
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
  put("'nodes':[{'camera':0,'translation':[6.123233995736766e-17,0,0],'extras':{'kind':'root'},'children':[1")
  for (node = 2; node <= count; node++) put("," node)
  put("]}")
  for (node = 1; node <= count; node++)
    put(",{'name':'node_" node "','mesh':0,'translation':[" node ".25,0,-" node % 97 "],'rotation':[0,0.7071067811865475,0,0.7071067811865476],'scale':[1,1." node ",1]}")
  put("]}")
}
