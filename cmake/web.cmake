# Bundles web/ into the explorer's and the report's pages, and lists them in web_files for portent_embed.
# Packages and output go under the build folder, so the source tree may be read-only.
find_program(NPM npm REQUIRED)
find_program(NODE node REQUIRED)
set(web_source ${PROJECT_SOURCE_DIR}/web)
set(web_build ${PROJECT_BINARY_DIR}/web)
file(MAKE_DIRECTORY ${web_build})

set(web_manifests ${web_source}/package.json ${web_source}/package-lock.json ${web_source}/.npmrc)
add_custom_command(
  OUTPUT ${web_build}/installed
  COMMAND ${CMAKE_COMMAND} -E copy ${web_manifests} .
  COMMAND ${NPM} ci --omit=dev --ignore-scripts --prefer-offline --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch installed
  DEPENDS ${web_manifests}
  WORKING_DIRECTORY ${web_build}
  COMMENT "Installing the page's packages"
  VERBATIM)

set(web_pages index.html report.html app.js app.css)
list(TRANSFORM web_pages REPLACE "^(.+)$" "web/\\1=${web_build}/\\1" OUTPUT_VARIABLE web_files)
list(TRANSFORM web_pages PREPEND ${web_build}/)
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS ${web_source}/src/*)
add_custom_command(
  OUTPUT ${web_pages}
  COMMAND ${NODE} ${web_source}/bundle.js
  DEPENDS ${web_build}/installed ${web_source}/bundle.js ${web_source}/tsconfig.json ${web_sources}
  WORKING_DIRECTORY ${web_build}
  COMMENT "Bundling the page"
  VERBATIM)
