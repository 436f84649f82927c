package:
  name: portent
  version: 0.3.0

source:
  path: ..

build:
  script:
    env:
      # npm fetches the page's packages, perhaps through a proxy with a certificate of its own.
      NODE_EXTRA_CA_CERTS: ${{ env.get("NODE_EXTRA_CA_CERTS", default="") }}
    content:
      - cmake -B build-package -G Ninja -DCMAKE_INSTALL_PREFIX=$PREFIX -DCMAKE_PREFIX_PATH=$PREFIX -DPython_EXECUTABLE=$PYTHON -DPORTENT_PYTHON=ON -DPORTENT_DEVELOP=OFF
      - cmake --build build-package --parallel $CPU_COUNT
      - cmake --install build-package --strip

requirements:
  build:
    - gxx_linux-64 15.*
    - cmake 4.*
    - ninja
    - nodejs 22.*
  host:
    - python 3.12.*
    - nanobind
    - libarrow 25.*
    - libparquet 25.*
    - liblightgbm 4.7.* cpu*
    - libhwy 1.4.*
    - croaring 4.*
    - tbb-devel
    - libboost-headers
    - cli11
    - cpp-httplib
    - simdjson
    - nlohmann_json
    - libabseil
    - icu
    - libsqlite
    - zlib
    - libxml2-devel >=2.14
    - libarchive 3.* lgpl*
    - libcurl
  run:
    - python
    - pyarrow-core 25.*
    - liblightgbm 4.7.*

about:
  summary: Finds "whenever this happens, that follows" in dated headlines, and says whether luck explains it
  license: MIT AND CC-BY-SA-4.0
  license_file:
    - LICENSE
    - docs/credits.md
