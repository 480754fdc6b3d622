// 3MF: a zip archive with the mesh as XML.
#include <minizip/zip.h>

#include <cerrno>
#include <memory>
#include <system_error>

#include "app/formats/mesh/output.hpp"
#include "app/formats/mesh/writers.hpp"

namespace zeroset {
namespace {

constexpr std::string_view declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

constexpr std::string_view content_types =
    R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
    R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
    R"(<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>)";

constexpr std::string_view relationships =
    R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)"
    R"(<Relationship Id="model" Target="/3D/3dmodel.model" )"
    R"(Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)";

// Streams XML documents into a zip archive.
class Archive {
public:
    explicit Archive(const std::string& path) : zip_(zipOpen64(path.c_str(), APPEND_STATUS_CREATE), close_zip) {
        check(zip_ ? ZIP_OK : ZIP_ERRNO);
    }

    void begin(const char* name) {
        constexpr zip_fileinfo fixed_date{
            .tmz_date = {0, 0, 0, 1, 0, 1980}, .dosDate = 0, .internal_fa = 0, .external_fa = 0};
        check(zipOpenNewFileInZip(zip_.get(), name, &fixed_date, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                                  Z_BEST_SPEED));
        write(declaration);
    }
    void write(std::string_view bytes) { check(zipWriteInFileInZip(zip_.get(), bytes.data(), bytes.size())); }
    void finish() { check(close_zip(zip_.release())); }

private:
    static int close_zip(void* zip) { return zipClose(zip, nullptr); }
    static void check(int status) {
        if (status != ZIP_OK) throw std::system_error(errno, std::generic_category(), "cannot write the 3MF archive");
    }

    std::unique_ptr<void, int (*)(void*)> zip_;
};

}  // namespace

void write_3mf(AtomicFile& file, const Mesh& mesh, const Progress& progress) {
    Archive archive{file.temporary_path()};
    archive.begin("[Content_Types].xml");
    archive.write(content_types);
    archive.begin("_rels/.rels");
    archive.write(relationships);
    archive.begin("3D/3dmodel.model");

    mesh_files::Output out{[&](std::string_view bytes) { archive.write(bytes); },
                           mesh.vertices.size() + mesh.faces.size(), progress};
    out.text(R"(<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">)"
             R"(<metadata name="Application">zeroset</metadata><resources><basematerials id="1">)");
    for (std::size_t i = 0; i < mesh.palette.size(); ++i) {
        const glm::u8vec3 color = mesh_files::bytes_of(mesh.palette[i]);
        out.text(fmt::format(R"(<base name="colour {}" displaycolor="#{:02X}{:02X}{:02X}"/>)", i + 1, color.r, color.g,
                             color.b));
    }
    out.text(R"(</basematerials><object id="2" type="model" pid="1" pindex="0"><mesh><vertices>)");
    for (const Mesh::Vertex& vertex : mesh.vertices) {
        const glm::vec3 at = vertex.position;
        out.text(FMT_COMPILE("\n<vertex x=\"{}\" y=\"{}\" z=\"{}\"/>"), at.x, at.y, at.z);
        out.end_record();
    }
    out.text("</vertices><triangles>");
    for (const auto& [a, b, c] : mesh.faces) {
        const int color = mesh.vertices[a].color;
        out.text(FMT_COMPILE("\n<triangle v1=\"{}\" v2=\"{}\" v3=\"{}\" pid=\"1\" p1=\"{}\"/>"), a, b, c, color);
        out.end_record();
    }
    out.text(R"(</triangles></mesh></object></resources><build><item objectid="2"/></build></model>)");
    out.flush();
    archive.finish();
}

}  // namespace zeroset
