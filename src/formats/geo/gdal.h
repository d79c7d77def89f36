/* GDAL, loaded when a file first needs it. Neither building nor starting needs it, so the few calls
   and constants in use are declared here, after gdal.h and ogr_srs_api.h of GDAL 3. */
#ifndef FORMATS_GEO_GDAL_H
#define FORMATS_GEO_GDAL_H

#include "formats/geo/geotiff.h"

enum { GDAL_BYTE = 1, GDAL_UINT16, GDAL_INT16, GDAL_FLOAT32 = 6, GDAL_FLOAT64 };
enum { GDAL_RED_BAND = 3, GDAL_ALPHA_BAND = 6 };
enum { GDAL_MASK_ALL_VALID = 1, GDAL_MASK_ALPHA = 4, GDAL_MASK_NO_DATA = 8 };

typedef void (*GdalErrorHandler)(int severity, int code, const char *message);

/* Each is X(result, name, parameters). Datasets, bands and the like are all `void *`. */
#define GDAL_CALLS(X)                                                                              \
    X(void *, CPLGetErrorHandlerUserData, (void))                                                  \
    X(void, CPLPopErrorHandler, (void))                                                            \
    X(void, CPLPushErrorHandlerEx, (GdalErrorHandler, void *))                                     \
    X(void, CPLSetThreadLocalConfigOption, (const char *, const char *))                           \
    X(void, CSLDestroy, (char **))                                                                 \
    X(char **, CSLTokenizeString2, (const char *, const char *, int))                              \
    X(int, CSLSave, (char **, const char *))                                                       \
    X(void, GDALAllRegister, (void))                                                               \
    X(void, GDALClose, (void *))                                                                   \
    X(void *, GDALCreate, (void *, const char *, int, int, int, int, char **))                     \
    X(int, GDALDataTypeIsComplex, (int))                                                           \
    X(int, GDALDataTypeIsInteger, (int))                                                           \
    X(int, GDALDataTypeIsSigned, (int))                                                            \
    X(int, GDALDeleteDataset, (void *, const char *))                                              \
    X(int, GDALFlushRasterCache, (void *))                                                         \
    X(void, GDALGetBlockSize, (void *, int *, int *))                                              \
    X(int, GDALGetColorEntryAsRGB, (void *, int, short[4]))                                        \
    X(int, GDALGetDataTypeSizeBits, (int))                                                         \
    X(void *, GDALGetDriverByName, (const char *))                                                 \
    X(int, GDALGetGeoTransform, (void *, double[6]))                                               \
    X(void *, GDALGetMaskBand, (void *))                                                           \
    X(int, GDALGetMaskFlags, (void *))                                                             \
    X(const char *, GDALGetMetadataItem, (void *, const char *, const char *))                     \
    X(void *, GDALGetRasterBand, (void *, int))                                                    \
    X(int, GDALGetRasterColorInterpretation, (void *))                                             \
    X(void *, GDALGetRasterColorTable, (void *))                                                   \
    X(int, GDALGetRasterCount, (void *))                                                           \
    X(int, GDALGetRasterDataType, (void *))                                                        \
    X(double, GDALGetRasterNoDataValue, (void *, int *))                                           \
    X(double, GDALGetRasterOffset, (void *, int *))                                                \
    X(double, GDALGetRasterScale, (void *, int *))                                                 \
    X(const char *, GDALGetRasterUnitType, (void *))                                               \
    X(int, GDALGetRasterXSize, (void *))                                                           \
    X(int, GDALGetRasterYSize, (void *))                                                           \
    X(void *, GDALGetSpatialRef, (void *))                                                         \
    X(int, GDALLoadWorldFile, (const char *, double[6]))                                           \
    X(void *, GDALOpenEx,                                                                          \
      (const char *, unsigned, const char *const *, const char *const *, const char *const *))     \
    X(int, GDALRasterIO, (void *, int, int, int, int, int, void *, int, int, int, int, int))       \
    X(int, GDALSetMetadataItem, (void *, const char *, const char *, const char *))                \
    X(int, GDALSetSpatialRef, (void *, void *))                                                    \
    X(void **, OSRFindMatches, (void *, char **, int *, int **))                                   \
    X(void, OSRFreeSRSArray, (void **))                                                            \
    X(const char *, OSRGetAuthorityCode, (void *, const char *))                                   \
    X(int, OSRImportFromESRI, (void *, char **))                                                   \
    X(void *, OSRNewSpatialReference, (const char *))                                              \
    X(void, OSRRelease, (void *))                                                                  \
    X(void, VSIFree, (void *))                                                                     \
    X(uint8_t *, VSIGetMemFileBuffer, (const char *, uint64_t *, int))                             \
    X(int, VSIUnlink, (const char *))

typedef struct Gdal {
#define X(result, name, parameters) result(*name) parameters; // NOLINT(bugprone-macro-parentheses)
    GDAL_CALLS(X)
#undef X
} Gdal;

/* What a visitor is given. It runs on another thread, which can reach only local files. */
typedef struct GdalFile {
    const Gdal *gdal;
    const char *path;
    void *dataset, *band; /* the first band */
    rw_error problem;     /* GDAL's first error */
} GdalFile;

typedef struct GdalVisit {
    const char *path;
    const char *reason;      /* completes "PATH ...", to say why it needs GDAL */
    const char *open_option; /* "NAME=VALUE", or NULL */
    rw_status (*visitor)(GdalFile *file, void *user, rw_error *error);
    void *user;
} GdalVisit;

/* Opens the file and calls the visitor. Without GDAL the refusal names the package. */
rw_status gdal_visit(GdalVisit visit, rw_error *error);

/* What a refusal says to install, or NULL if GDAL is there or would not help. */
const char *gdal_missing_package(void);

/* The rest is for visitors. */

/* Takes over whichever of position, coordinate system, no-data value, scale and unit the file
   states. A system that `georeference` has already yields only to another EPSG code. */
rw_status gdal_describe(GdalFile *file, Georeference *georeference, Measures *measures,
                        rw_error *error);

/* Sets the coordinate system from an OGRSpatialReferenceH. */
rw_status gdal_take_system(GdalFile *file, void *system, Georeference *georeference,
                           rw_error *error);

#endif
