add_library(mote_layout STATIC byte_map.cpp compare.cpp report.cpp)
target_link_libraries(mote_layout PUBLIC mote_options PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
