# cmake -DPAGE=FOLDER -DFILES=LIST -DOUTPUT=FILE -P embed.cmake
# Writes the table that assets.h declares. FILES are relative to PAGE.

set(type.html "text/html; charset=utf-8")
set(type.css "text/css; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.svg "image/svg+xml")

set(arrays "")
set(rows "")
foreach(name IN LISTS FILES)
  get_filename_component(extension ${name} LAST_EXT)
  string(MAKE_C_IDENTIFIER "file_${name}" array)
  file(READ ${PAGE}/${name} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
  string(SHA256 digest "${digits}")
  string(SUBSTRING ${digest} 0 16 etag)
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"/${name}\", \"${type${extension}}\", \"\\\"${etag}\\\"\", "
                     "${array}, sizeof ${array} - 1},\n")
endforeach()

file(WRITE ${OUTPUT}
     "#include \"server/web/assets.h\"\n\n${arrays}\nconst Asset ASSETS[] = {\n${rows}    {0},\n};\n")
